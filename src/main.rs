//! The `railbird` command.

fn main() -> std::process::ExitCode {
    railbird::unstable::cli::main()
}
