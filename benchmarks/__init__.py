"""`make bench`: the figures of docs/speed.md. Linux only, as it reads /proc."""
