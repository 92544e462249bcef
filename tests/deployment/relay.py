"""Stands in for a published UDP port: an engine's, a node's or a load balancer's."""
import itertools
import select
import socket
import threading


class Relay(threading.Thread):
    """Deals new senders among `targets`, and cuts off those whose target has left that list."""

    def __init__(self, address, targets=()):
        super().__init__(daemon=True)
        self.targets = list(targets)
        self.port = socket.socket(type=socket.SOCK_DGRAM)
        self.port.bind(address)
        self.links, self.senders, self.turns = {}, {}, itertools.count()
        self.answered = False
        self.start()

    def pass_in(self):
        data, sender = self.port.recvfrom(65536)
        targets = self.targets
        if sender not in self.links and targets:
            link = self.links[sender] = socket.socket(type=socket.SOCK_DGRAM)
            link.connect(targets[next(self.turns) % len(targets)])
            self.senders[link] = sender
        link = self.links.get(sender)
        if link and link.getpeername() in targets:
            link.send(data)
        elif link:
            del self.senders[self.links.pop(sender)]

    def run(self):
        while True:
            for ready in select.select([self.port, *self.senders], [], [])[0]:
                try:
                    if ready is self.port:
                        self.pass_in()
                    elif ready in self.senders:
                        self.port.sendto(ready.recv(65536), self.senders[ready])
                        self.answered = True
                except ConnectionRefusedError:
                    pass


def on_own_address(environment, host):
    """The containers share one loopback device, so each one's 0.0.0.0 becomes its own address."""
    return {name: value.replace("0.0.0.0:", f"{host}:") for name, value in environment.items()}
