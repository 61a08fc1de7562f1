"""The page's host inside a browser's worker. Requests from static/site/worker.js go in; replies and work to keep come out."""

from cardgen.model.messages import msg

TOO_OLD = msg("This browser is too old for cardgen. Update it, or open this page in a recent Chrome, Edge or Firefox.")
