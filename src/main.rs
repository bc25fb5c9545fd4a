//! The `railbird` command.

fn main() {
    railbird::unstable::cli::main()
}
