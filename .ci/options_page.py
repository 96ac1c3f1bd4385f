"""Prints docs/options.md from the declared options."""

from stylonet._core import kinds
from stylonet._core.commands import COMMANDS, options_of
from stylonet._core.options import flag_name
from stylonet.cli.parser import shown_default

print("""# Commands and options

Each option has one name: `--sample-size` on the command line is `sample_size` in Python and in a
recipe. Every command also takes `-o DIR` and `--force`; see [results and recipes](results.md).

<!-- Made by .ci/options_page.py. -->

| Command | What it does |
|---|---|""")
users = {}
for command in COMMANDS.values():
    print(f"| `{' '.join([command.name, *map(str.upper, command.inputs)])}` | {command.summary} |")
    for name, option in options_of(command).items():
        users.setdefault((name, option), []).append(command.name)
print("| `rerun RECIPE` | Repeat an earlier run. |")

sections = {}
for declared, names in users.items():
    sections.setdefault(tuple(names), []).append(declared)
for names, options in sorted(sections.items(), key=lambda section: -len(section[0])):
    print(f"\n## {'Every command' if len(names) == len(COMMANDS) else ', '.join(names)}\n")
    print("| Option | Default | Meaning |\n|---|---|---|")
    for name, option in options:
        flag = flag_name(name)
        if option.kind is kinds.FLAG and option.default:
            flag += f", --no-{flag[2:]}"
        typed = f"{flag} {option.kind.metavar}".strip()
        # In a table, the site would show the backslash that GitHub needs before a bar in `code`.
        code = f"<code>{typed}</code>" if "|" in typed else f"`{typed}`"
        cells = [code, shown_default(option), option.help]
        print("|", " | ".join(cell.replace("|", "&#124;") for cell in cells), "|")
