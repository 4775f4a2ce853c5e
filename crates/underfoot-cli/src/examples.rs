//! The examples under each subcommand's `--help`.

use clap::Command;

const EXAMPLES: [&str; 18] = [
    "demo",
    "demo hex --out pictures",
    "init voxel meadow",
    "route demo:hex --from 0,20 --to 900,-400 --as ember --png route.png",
    "route realm --queries trips.txt --json",
    "run demo:space --script calls.jsonl --ticks 100",
    "check realm assets/maps/*.json",
    "check --baseline known.json --format github",
    "repair forest.json --dry-run",
    "draw demo:map -o defects.png",
    "draw demo:hex --around 0,0 --radius 30 -o market.svg",
    "serve demo:voxel --tick-rate 20",
    "serve realm --data store --listen 7500",
    "serve realm --stdio",
    "backup store monday",
    "export store > journal.jsonl",
    "completions bash > ~/.local/share/bash-completion/completions/underfoot",
    "completions fish > ~/.config/fish/completions/underfoot.fish",
];

pub(crate) fn add_to(command: Command) -> Command {
    command.mut_subcommands(|subcommand| {
        let own =
            EXAMPLES.iter().filter(|line| line.split(' ').next() == Some(subcommand.get_name()));
        let text = own.fold("Examples:".to_owned(), |text, line| text + "\n  underfoot " + line);
        subcommand.after_help(text)
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_subcommand_has_examples_that_parse() {
        let mut shown = Vec::new();
        for line in super::EXAMPLES {
            let words = line.split(' ').take_while(|word| *word != ">");
            let matches = crate::interface()
                .try_get_matches_from(["underfoot"].into_iter().chain(words))
                .unwrap();
            shown.extend(matches.subcommand_name().map(str::to_owned));
        }
        assert!(
            crate::interface()
                .get_subcommands()
                .all(|command| shown.contains(&command.get_name().to_owned()))
        );
    }
}
