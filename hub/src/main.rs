#[global_allocator]
static ALLOCATOR: uihub::Allocator = uihub::Allocator;

fn main() -> std::process::ExitCode {
    uihub::commands::main()
}
