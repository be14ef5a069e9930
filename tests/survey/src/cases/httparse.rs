//! Parses a request that is whole, one that is cut short, and one that is wrong.

use crate::input::hidden;

pub fn run() {
    let whole = hidden("POST /tides?day=14 HTTP/1.1\r\nHost: harbour.example\r\nContent-Length:  4\r\n\r\nhigh");
    for input in [whole, &whole[..40], "GET / HTTP/1.1\r\nBad Name: 1\r\n\r\n"] {
        let mut headers = [httparse::EMPTY_HEADER; 4];
        let mut request = httparse::Request::new(&mut headers);
        println!("{:?} {:?} {:?}", request.parse(input.as_bytes()), request.method, request.path);
        request.headers.iter().for_each(|header| println!("{header:?}"));
    }
}
