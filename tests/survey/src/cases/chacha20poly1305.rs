//! Seals and opens the text, and refuses it once a bit has changed.

use chacha20poly1305::ChaCha20Poly1305;
use chacha20poly1305::aead::{Aead, KeyInit};

use crate::input::{Hex, checksum, hidden, text};

pub fn run() {
    let (cipher, nonce) = (ChaCha20Poly1305::new(hidden(&[7; 32]).into()), b"twelve bytes".into());
    let mut sealed = cipher.encrypt(nonce, text().as_bytes()).unwrap();
    println!("{:x} {}", checksum(sealed.iter().copied()), Hex(&sealed[text().len()..]));
    assert_eq!(cipher.decrypt(nonce, &sealed[..]).unwrap(), text().as_bytes());
    sealed[300] ^= 4;
    println!("{}", cipher.decrypt(nonce, &sealed[..]).is_ok());
}
