//! `railbird manual`.

use std::io::{self, Write};

use clap::Command;
use clap_mangen::Man;

use super::Status;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  railbird manual | man -l -
  railbird manual > ~/.local/share/man/man1/railbird.1")]
pub struct Args {}

const CLOSING_SECTIONS: &str = "\
.SH \"EXIT STATUS\"
.TP\n0\nDone.
.TP\n1\nA check failed, or play ended on a fault.
.TP\n2\nBad input or usage.
.TP\n130\nInterrupted.
.SH ENVIRONMENT
.TP\nRAILBIRD_DATA_DIR\nThe folder for journals and saved ranges, in place of the user's data folder.
.TP\nNO_COLOR\nTurns colour off.
";

pub fn run(_args: Args, root: Command) -> anyhow::Result<Status> {
    let mut root = root.disable_help_subcommand(true);
    root.build();
    let man = Man::new(root.clone());
    let mut page = Vec::new();
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    page.extend(sections(&root)?);
    page.extend(b".SH COMMANDS\n");
    for command in root.get_subcommands() {
        write_command(&mut page, command)?;
    }
    page.extend(CLOSING_SECTIONS.as_bytes());
    io::stdout().write_all(&page)?;
    Ok(Status::Done)
}

fn sections(command: &Command) -> io::Result<Vec<u8>> {
    let (man, mut sections) = (Man::new(command.clone()), Vec::new());
    man.render_synopsis_section(&mut sections)?;
    man.render_description_section(&mut sections)?;
    man.render_options_section(&mut sections)?;
    Ok(sections)
}

/// One page holds every command, so each gets a subsection in place of the sections of a page of its own.
fn write_command(page: &mut Vec<u8>, command: &Command) -> io::Result<()> {
    let name = command.get_bin_name().unwrap_or(command.get_name());
    writeln!(page, ".SS \"{name}\"")?;
    for line in String::from_utf8_lossy(&sections(command)?).lines() {
        let line = if line.starts_with(".SH") { ".PP" } else { line };
        writeln!(page, "{line}")?;
    }
    if let Some(examples) = command.get_after_help() {
        writeln!(page, ".PP\n.nf")?;
        for line in examples.to_string().lines() {
            let line = line.replace('\\', "\\e").replace('-', "\\-");
            writeln!(page, "\\&{}", line.replace('\'', "\\(aq"))?;
        }
        writeln!(page, ".fi")?;
    }
    let mut inner = command.get_subcommands();
    inner.try_for_each(|inner| write_command(page, inner))
}
