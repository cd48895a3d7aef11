"""`nnl serve`: load the models once, and answer requests over HTTP."""

from __future__ import annotations

import argparse
import sys

from nnl_allennlp.cli.reasoner_options import add_reasoner_options, positive, read_settings
from nnl_allennlp.serving.limits import Limits

# Reaches the parser, WordNet, the units and the judge, each of which loads on first use.
_WARM_UP = ("The shop sells 2 kg of apples. No animals may enter.", "Dogs buy 2000 grams of fruit.")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add, limits = parser.add_argument, Limits()
    add("--port", type=int, default=8000, metavar="N", help="0 for any free one (default: 8000)")
    add(
        "--host",
        default="127.0.0.1",
        help="the address to listen on. The service asks for no password (default: %(default)s)",
    )
    add(
        "--max-bytes",
        type=positive,
        default=limits.body_bytes,
        metavar="N",
        help="the largest request (default: %(default)s)",
    )
    add(
        "--max-queue",
        type=positive,
        default=limits.queue,
        metavar="N",
        help="the most requests that may wait (default: %(default)s)",
    )
    add_reasoner_options(parser)


def run(args: argparse.Namespace) -> int:
    from nnl_allennlp.serving.server import address_of, claim_port, make_server

    with claim_port(args.host, args.port) as bound:
        reasoner = read_settings(args).open()
        reasoner.assess(*_WARM_UP)
        server = make_server(reasoner, bound, Limits(args.max_bytes, args.max_queue))
        print(f"Serving on {address_of(bound)} (Ctrl-C stops it)", file=sys.stderr, flush=True)
        server.run()
    return 0
