"""Click's own words, named here so that the catalogue has them. Click looks them up by itself."""

from cardgen.runtime.messages import msg, msgn

WORDS = (
    msg("Usage:"),
    msg("Options"),
    msg("required"),
    msg("Aborted!"),
    msg("Missing command."),
    msg("Error: {message}"),
    msg("Try '{command} {option}' for help."),
    msg("Invalid value: {message}"),
    msg("Invalid value for {param_hint}: {message}"),
    msg("Missing argument"),
    msg("Missing option"),
    msg("No such option {name!r}."),
    msg("Choose from:\n\t{choices}"),
    msg("{value!r} is not a valid {number_type}."),
    msg("{value} is not in the range {range}."),
    msg("{name} {filename!r} is a file."),
    msg("{name} {filename!r} is a directory."),
    msg("{name} {filename!r} is not readable."),
    msg("Argument {name!r} takes {nargs} values."),
    msg("Option {name!r} does not take a value."),
    msgn("Got unexpected extra argument ({args})", "Got unexpected extra arguments ({args})", 1),
    msgn("Did you mean {possibility}?", "(Did you mean one of: {possibilities}?)", 1),
    msgn("{value!r} is not {choice}.", "{value!r} is not one of {choices}.", 1),
    msgn("Option {name!r} requires an argument.", "Option {name!r} requires {nargs} arguments.", 1),
)
