//! `railbird completions`.

use std::io::{self, Write};

use clap_complete::Shell;

use super::Status;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  railbird completions bash > ~/.local/share/bash-completion/completions/railbird
  railbird completions fish > ~/.config/fish/completions/railbird.fish
  railbird completions zsh > ~/.zfunc/_railbird")]
pub struct Args {
    /// The shell to complete for
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn run(args: Args, mut root: clap::Command) -> anyhow::Result<Status> {
    // The generator panics when a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut root, "railbird", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Status::Done)
}
