//! The cable between two DOSBoxes: it copies bytes between two TCP connections, and can spoil them on purpose.
//!
//! Like a cable, it keeps nothing for an end that is not there, and either end can come and go.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener, TcpStream, ToSocketAddrs};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use harness_common::{Error, Result};

/// The port of an address that names none.
pub const DEFAULT_PORT: u16 = 1986;
const BETWEEN_LOOKS: Duration = Duration::from_millis(5);
const BETWEEN_CALLS: Duration = Duration::from_secs(1);
/// A peer that has said nothing for this long gives way to a newcomer. A lost connection may never be reported.
const SILENCE: Duration = Duration::from_secs(5);

/// Which bytes are spoiled.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Noise {
    /// In each direction, one byte in this many is dropped or damaged.
    pub one_in: u32,
    /// The same seed spoils the same bytes.
    pub seed: u64,
}

/// What `HOST`, `HOST:PORT` or an IPv6 address stands for.
pub fn resolve(address: &str) -> Result<Vec<SocketAddr>> {
    let found = match address.parse::<IpAddr>() {
        Ok(ip) => return Ok(vec![(ip, DEFAULT_PORT).into()]),
        Err(_) if !address.chars().all(|c| c.is_ascii_alphanumeric() || ".-_:[]%".contains(c)) => {
            Err(io::Error::other("use HOST or HOST:PORT"))
        }
        Err(_) if address.contains(':') => address.to_socket_addrs(),
        Err(_) => (address, DEFAULT_PORT).to_socket_addrs(),
    };
    found.map(Iterator::collect).map_err(|cause| Error::Link(format!("{address:?} is not an address: {cause}")))
}

enum Source {
    Listener(TcpListener),
    Addresses(Vec<SocketAddr>),
}

/// One end of the cable.
pub struct End {
    source: Source,
    peer: Option<TcpStream>,
    /// When the peer last spoke, or was last called.
    active: Option<Instant>,
    /// Whether to tell the user when the peer comes and goes.
    announced: bool,
}

impl End {
    /// An end for a DOSBox of ours, and the port of 127.0.0.1 on which it waits.
    pub fn local() -> Result<(Self, u16)> {
        let (end, address) = Self::listening(&[(Ipv4Addr::LOCALHOST, 0).into()])?;
        Ok((end, address.port()))
    }

    /// An end that waits on the first of `addresses` that it can have, and that address.
    pub fn listening(addresses: &[SocketAddr]) -> Result<(Self, SocketAddr)> {
        let listen = || {
            let listener = TcpListener::bind(addresses)?;
            listener.set_nonblocking(true)?;
            let address = listener.local_addr()?;
            Ok((Self::new(Source::Listener(listener)), address))
        };
        listen().map_err(|cause: io::Error| Error::Link(format!("cannot listen on {addresses:?}: {cause}")))
    }

    /// An end that keeps calling `addresses` until one answers.
    pub fn calling(addresses: Vec<SocketAddr>) -> Self {
        Self::new(Source::Addresses(addresses))
    }

    fn new(source: Source) -> Self {
        Self { source, peer: None, active: None, announced: false }
    }

    /// The same end, which tells the user when its peer comes and goes.
    pub fn announced(self) -> Self {
        Self { announced: true, ..self }
    }

    fn find_peer(&mut self) {
        let idle_for = |time| self.active.is_none_or(|then| then.elapsed() >= time);
        let found = match &self.source {
            Source::Listener(listener) if self.peer.is_none() || idle_for(SILENCE) => {
                let Ok((stream, _)) = listener.accept() else { return };
                Some(stream)
            }
            Source::Addresses(addresses) if self.peer.is_none() && idle_for(BETWEEN_CALLS) => {
                addresses.iter().find_map(|address| TcpStream::connect_timeout(address, BETWEEN_CALLS).ok())
            }
            _ => return,
        };
        self.active = Some(Instant::now());
        self.peer = found.filter(|stream| stream.set_nonblocking(true).and(stream.set_nodelay(true)).is_ok());
        if let Some(Ok(address)) = self.peer.as_ref().filter(|_| self.announced).map(TcpStream::peer_addr) {
            println!("Connected to {address}");
        }
    }

    /// The count that `call` gives, or 0 if it failed.
    fn with_peer(&mut self, call: impl FnOnce(&mut TcpStream) -> io::Result<usize>) -> usize {
        match self.peer.as_mut().map(call) {
            Some(Ok(count @ 1..)) => return count,
            Some(Err(cause)) if matches!(cause.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {}
            Some(_) => {
                self.peer = None;
                if self.announced {
                    println!("The connection is lost. Waiting for it to come back.");
                }
            }
            None => {}
        }
        0
    }

    fn receive(&mut self) -> Vec<u8> {
        let mut buffer = [0; 1024];
        let count = self.with_peer(|peer| peer.read(&mut buffer));
        if count > 0 {
            self.active = Some(Instant::now());
        }
        buffer[..count].to_vec()
    }
}

#[derive(Default)]
struct Controls {
    stopped: AtomicBool,
    pulled: AtomicBool,
    spoiled: AtomicUsize,
}

/// A cable at work. Dropping it closes both ends.
pub struct Relay {
    controls: Arc<Controls>,
    thread: Option<JoinHandle<()>>,
}

impl Relay {
    /// Starts to carry bytes between `ends`, on a thread of its own.
    pub fn start(ends: [End; 2], noise: Option<Noise>) -> Self {
        let controls = Arc::<Controls>::default();
        let shared = controls.clone();
        Self { controls, thread: Some(thread::spawn(move || carry(ends, noise, &shared))) }
    }

    /// A cable for two DOSBoxes of ours, and the port for each.
    pub fn local(noise: Option<Noise>) -> Result<(Self, [u16; 2])> {
        let ((near, near_port), (far, far_port)) = (End::local()?, End::local()?);
        Ok((Self::start([near, far], noise), [near_port, far_port]))
    }

    /// While the cable is pulled, every byte is lost.
    pub fn set_pulled(&self, pulled: bool) {
        self.controls.pulled.store(pulled, Relaxed);
    }

    /// How many bytes the noise has dropped or damaged.
    pub fn spoiled(&self) -> usize {
        self.controls.spoiled.load(Relaxed)
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.controls.stopped.store(true, Relaxed);
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

fn carry(mut ends: [End; 2], noise: Option<Noise>, controls: &Controls) {
    let mut chances = [0, 1].map(|way| fastrand::Rng::with_seed(noise.map_or(0, |noise| noise.seed) ^ way << 63));
    while !controls.stopped.load(Relaxed) {
        for (from, chance) in chances.iter_mut().enumerate() {
            let mut bytes = ends[from].receive();
            // After reading, so that a peer that was there before these bytes were sent gets them.
            ends[1 - from].find_peer();
            bytes.retain_mut(|byte| {
                if controls.pulled.load(Relaxed) {
                    return false;
                }
                if noise.is_none_or(|noise| chance.u32(..noise.one_in) > 0) {
                    return true;
                }
                controls.spoiled.fetch_add(1, Relaxed);
                *byte ^= chance.u8(1..);
                chance.bool()
            });
            if !bytes.is_empty() {
                // What does not fit is lost, as on a line without flow control.
                ends[1 - from].with_peer(|peer| peer.write(&bytes));
            }
        }
        thread::sleep(BETWEEN_LOOKS);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use host_tools::poll;

    const PATIENCE: Duration = Duration::from_secs(60);

    fn plug(port: u16) -> TcpStream {
        let stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port)).unwrap();
        stream.set_read_timeout(Some(BETWEEN_LOOKS)).unwrap();
        stream
    }

    /// Sends `mark` until it arrives, and returns what came before it.
    fn until(mark: [u8; 4], from: &mut TcpStream, to: &mut TcpStream) -> Vec<u8> {
        let mut received = Vec::new();
        let arrived = poll(PATIENCE, || {
            from.write_all(&mark).unwrap();
            let _ = to.read_to_end(&mut received);
            Ok(received.windows(4).position(|window| window == mark))
        });
        received[..arrived.unwrap().expect("the mark never arrived")].to_vec()
    }

    /// What comes out of a new cable when `bytes` go in.
    fn through(noise: Option<Noise>, bytes: &[u8]) -> Vec<u8> {
        let (_relay, ports) = Relay::local(noise).unwrap();
        let [mut near, mut far] = ports.map(plug);
        near.write_all(bytes).unwrap();
        until(*b"DONE", &mut near, &mut far)
    }

    #[test]
    fn every_byte_passes_a_clean_cable() {
        let bytes: Vec<u8> = (0..=255).cycle().take(5000).collect();
        assert_eq!(through(None, &bytes), bytes);
    }

    #[test]
    fn noise_drops_and_damages_the_bytes_that_its_seed_chooses() {
        let noisy = |seed| through(Some(Noise { one_in: 20, seed }), &[0; 4000]);
        let received = noisy(1);
        let damaged = received.iter().filter(|&&byte| byte != 0).count();
        assert!((3850..3950).contains(&received.len()) && (50..150).contains(&damaged), "{damaged} of {received:?}");
        assert_eq!(noisy(1), received);
        assert_ne!(noisy(2), received);
    }

    #[test]
    fn a_pulled_cable_carries_nothing() {
        let (relay, ports) = Relay::local(None).unwrap();
        let [mut near, mut far] = ports.map(plug);
        relay.set_pulled(true);
        near.write_all(b"lost").unwrap();
        far.set_read_timeout(Some(BETWEEN_LOOKS * 40)).unwrap();
        assert!(far.read(&mut [0]).is_err());
        relay.set_pulled(false);
        until(*b"BACK", &mut near, &mut far);
    }

    #[test]
    fn a_guest_and_a_host_each_find_the_other_again() {
        let (door, address) = End::listening(&resolve("127.0.0.1:0").unwrap()).unwrap();
        let Source::Listener(listener) = &door.source else { unreachable!() };
        let same_door = End::new(Source::Listener(listener.try_clone().unwrap()));
        let beside = |end| {
            let (local, port) = End::local().unwrap();
            (Relay::start([local, end], None), plug(port))
        };
        let (host_relay, mut host) = beside(door);
        let (first_relay, mut guest) = beside(End::calling(vec![address]));
        until(*b"ONE.", &mut guest, &mut host);
        drop(first_relay);
        let (_second_relay, mut guest) = beside(End::calling(vec![address]));
        until(*b"TWO.", &mut host, &mut guest);

        assert!(End::listening(&[address]).err().unwrap().to_string().starts_with("cannot listen on [127.0.0.1:"));
        drop(host_relay);
        let (_host_relay, mut host) = beside(same_door);
        until(*b"MORE", &mut guest, &mut host);
    }

    #[test]
    fn an_address_is_a_host_and_perhaps_a_port() {
        for (text, address) in [("127.0.0.1", "127.0.0.1:1986"), ("::1", "[::1]:1986"), ("[::1]:7", "[::1]:7")] {
            assert_eq!(resolve(text).unwrap(), [address.parse().unwrap()]);
        }
        for text in ["127.0.0.1 port:1", "127.0.0.1\n[autoexec]", "127.0.0.1:", "127.0.0.1:65536"] {
            assert!(resolve(text).unwrap_err().to_string().starts_with(&format!("{text:?} is not an address: ")));
        }
    }
}
