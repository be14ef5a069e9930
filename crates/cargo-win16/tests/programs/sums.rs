#![cfg_attr(not(test), no_std)]

pub fn add(a: u8, b: u8) -> u8 {
    a + b
}

#[cfg(test)]
mod tests {
    use std::hint::black_box;

    use super::add;

    #[test]
    fn a_wrong_sum() {
        println!("about to fail");
        assert_eq!(add(1, 1), 3);
    }

    #[test]
    fn adds() {
        println!("a quiet success");
        assert_eq!((add(1, 1), std::env::consts::OS), (2, "dos"));
    }

    #[test]
    #[ignore = "too slow"]
    fn endless() {
        while black_box(true) {}
    }

    #[test]
    #[should_panic(expected = "with overflow")]
    fn overflows() {
        add(black_box(255), 1);
    }

    #[test]
    #[should_panic]
    fn refuses_zero() {
        add(0, 0);
    }

    #[test]
    fn returns_an_error() -> Result<(), u8> {
        Err(7)
    }
}
