fn main() -> std::process::ExitCode {
    uihub::commands::main()
}
