//! Encrypts the text in a chain of blocks, and decrypts the last one.

use aes::Aes128;
use aes::cipher::{BlockDecrypt, BlockEncrypt, KeyInit};

use crate::input::{Hex, hidden, text};

pub fn run() {
    let cipher = Aes128::new(hidden(b"sixteen byte key").into());
    let mut block = aes::Block::default();
    for chunk in text().as_bytes().chunks(16) {
        block.iter_mut().zip(chunk).for_each(|(byte, plain)| *byte ^= plain);
        cipher.encrypt_block(&mut block);
    }
    println!("{}", Hex(&block));
    cipher.decrypt_block(&mut block);
    println!("{}", Hex(&block));
}
