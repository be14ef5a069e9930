//! Reads fields with quotes, commas and line ends in them.

use csv_core::{ReadFieldResult, Reader};

use crate::input::hidden;

pub fn run() {
    let mut input =
        hidden(&b"ship,cargo\r\nKestrel,\"cars, 31\"\n\"The \"\"Marigold\"\"\",\"herring\nand ice\"\n,last"[..]);
    let (mut reader, mut field, mut length) = (Reader::new(), [0; 64], 0);
    loop {
        let (result, read, written) = reader.read_field(input, &mut field[length..]);
        (input, length) = (&input[read..], length + written);
        match result {
            ReadFieldResult::Field { record_end } => {
                println!("{:?} {record_end}", str::from_utf8(&field[..length]).unwrap());
                length = 0;
            }
            ReadFieldResult::InputEmpty => {}
            ReadFieldResult::OutputFull | ReadFieldResult::End => break,
        }
    }
}
