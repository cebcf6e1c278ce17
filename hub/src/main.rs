/// The system's would take a sixth of a call's time, and fresh pages for every picture.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    uihub::commands::main()
}
