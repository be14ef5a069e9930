//! Compiles `en.ftl`, and checks that its texts fit their places.

fn main() {
    shell_build::game();
}
