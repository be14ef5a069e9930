//! Checks the generated resources, and makes typed constants of the ids in `resources/shell.h`.

fn main() {
    shell_build::shell();
}
