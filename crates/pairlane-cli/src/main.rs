//! The `pairlane` command. Its manual is `docs/command.md`.

fn main() -> std::process::ExitCode {
    pairlane_cli::main(std::env::args_os()).into()
}
