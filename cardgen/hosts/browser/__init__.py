"""The page's host inside a browser's worker. Requests go in; replies and the work to keep come out."""

from cardgen.runtime.messages import msg

TOO_OLD = msg("This browser is too old for cardgen. Update it, or open this page in a recent Chrome, Edge or Firefox.")
