//! The jobs whose result is text: a form for each, which runs its command and shows what that prints.

mod output;

use anyhow::ensure;

use super::form::{Field, Form, Launcher};
use output::Output;

pub type ToolScreen = Launcher<Vec<Field<String>>, Output>;

/// How a field's text is given to the command.
#[derive(Clone, Copy, PartialEq)]
enum Pass {
    /// As the value of this flag, unless it is [`NONE`].
    Flag(&'static str),
    /// Each of its words in that way. With no flag they stand alone.
    Words(&'static str),
    /// As a file's path.
    Path(&'static str),
}

const NONE: &str = "none";

/// A field's label, how it is passed, its options, and its hint.
type Argument = (&'static str, Pass, &'static [&'static str], &'static str);

pub struct Tool {
    pub key: char,
    pub name: &'static str,
    pub purpose: &'static str,
    command: &'static str,
    arguments: &'static [Argument],
}

const STRATEGIES: &str =
    "default, equilibrium, exploit, rock, caller, maniac, FILE.toml and others.";

#[rustfmt::skip]
pub static TOOLS: [Tool; 6] = {
    use Pass::{Flag, Path, Words};
    [
        Tool { key: 'i', name: "ICM", purpose: "what a tournament's stacks are worth", command: "icm", arguments: &[
            ("Stacks", Flag("--stacks"), &["5000,3000,2000"], "Type the chips of each player who is left."),
            ("Payouts", Flag("--payouts"), &["50,30,20", "65,35"], "Type the prizes still to be won, from first place down."),
        ] },
        Tool { key: 'p', name: "Push or fold", purpose: "short stacks, for chips or for prizes", command: "chart", arguments: &[
            ("Stacks", Flag("--push-fold"), &["10,10", "25,12,9,30"], "Type each player's big blinds, from the first to act."),
            ("Big blind's ante", Flag("--bb-ante"), &[NONE, "1"], "What the big blind antes for the table, in big blinds."),
            ("Payouts", Flag("--payouts"), &[NONE, "50,30,20"], "The prizes still to be won, from first place down."),
            ("Others", Flag("--others"), &[NONE], "The stacks at other tables; 40x25 is forty of 25."),
            ("Bounties", Flag("--bounties"), &[NONE], "What knocking out each player pays at once."),
        ] },
        Tool { key: 'a', name: "Arena", purpose: "play strategies against each other", command: "arena", arguments: &[
            ("Players", Words(""), &["default rock", "exploit threshold maniac"], STRATEGIES),
            ("Hands", Flag("--hands"), &["1000", "10000", "100000"], "More hands narrow the error."),
            ("Stacks", Flag("--stack"), &["100", "20", "5-500"], "In big blinds, or a span to draw them from."),
            ("History", Path("--history"), &[NONE], "Type a file, such as games.phhs, to keep the hands."),
        ] },
        Tool { key: 't', name: "Tune", purpose: "evolve a strategy's parameters", command: "tune", arguments: &[
            ("Strategy", Path(""), &["threshold", "tight-aggressive", "exploit"], "A built-in player, or type FILE.toml."),
            ("Against", Words("--against"), &["tight-aggressive rock", "caller maniac"], STRATEGIES),
            ("Generations", Flag("--generations"), &["5", "20", "100"], "The same settings go on from where they stopped."),
            ("Result", Path("--out"), &["tuned.toml"], "The file for the winner."),
        ] },
        Tool { key: 'c', name: "Convert", purpose: "write a site's hand histories as PHH", command: "convert", arguments: &[
            ("Hands", Path(""), &[], "Type or drop a site's file or folder; Tab completes it."),
            ("Result", Path("--out"), &["hands.phhs"], "The file to write."),
        ] },
        Tool { key: 'd', name: "Doctor", purpose: "check that this machine can capture and click", command: "doctor", arguments: &[
            ("Profile", Path("--profile"), &["pokerth"], "The client to check for. The pointer moves by two pixels, and back."),
        ] },
    ]
};

impl Tool {
    pub fn screen(&'static self) -> ToolScreen {
        let field = |&(label, pass, options, hint): &Argument| {
            let field = Field::new(label, hint).options(options.iter().copied());
            match pass {
                Pass::Path(_) => field.or_path(Ok),
                _ => field.or_typed(|text| Ok(text.to_owned())),
            }
        };
        let introduction = format!("This runs `railbird {}`: {}.", self.command, self.purpose);
        let fields = Vec::from_iter(self.arguments.iter().map(field));
        let form = Form::new(self.name, &introduction, fields);
        Launcher::new(form, |fields| Output::run(self.words(fields)?))
    }

    fn words(&self, fields: &[Field<String>]) -> anyhow::Result<Vec<String>> {
        let mut words = vec![self.command.to_owned()];
        for (&(label, pass, ..), field) in self.arguments.iter().zip(fields) {
            let (flag, values) = match (pass, field.value()?) {
                (_, text) if text == NONE || text.is_empty() => continue,
                (Pass::Words(flag), text) => (flag, shell_words::split(&text)?),
                (Pass::Flag(flag) | Pass::Path(flag), text) => (flag, vec![text]),
            };
            for value in values {
                let (label, is_flag) = (label.to_lowercase(), value.starts_with('-'));
                ensure!(!is_flag, "{label}: it cannot begin with a dash");
                words.extend((!flag.is_empty()).then(|| flag.to_owned()));
                words.extend((!value.is_empty()).then_some(value));
            }
        }
        Ok(words)
    }
}
