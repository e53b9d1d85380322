fn main() -> std::process::ExitCode {
    rokade::run()
}
