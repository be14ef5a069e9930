//! Balls that fall, bounce off walls and collide.

use crate::{mix, next};

const WIDTH: i16 = 2000;
const HEIGHT: i16 = 1200;

#[derive(Clone, Copy, Default)]
struct Axis {
    position: i16,
    speed: i16,
}

impl Axis {
    fn advance(&mut self, limit: i16) {
        self.position += self.speed;
        if !(0..=limit).contains(&self.position) {
            self.position = self.position.clamp(0, limit);
            self.speed = -self.speed * 4 / 5;
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Ball {
    x: Axis,
    y: Axis,
    radius: i16,
    hits: u16,
}

impl Ball {
    fn touches(&self, other: &Ball) -> bool {
        let reach = self.radius + other.radius;
        (self.x.position - other.x.position).abs() < reach && (self.y.position - other.y.position).abs() < reach
    }
}

fn step(balls: &mut [Ball]) {
    for ball in balls.iter_mut() {
        ball.y.speed += 2;
        ball.x.advance(WIDTH);
        ball.y.advance(HEIGHT);
    }
    for i in 1..balls.len() {
        let (before, rest) = balls.split_at_mut(i);
        let ball = &mut rest[0];
        for other in before {
            if ball.touches(other) {
                core::mem::swap(&mut ball.x.speed, &mut other.x.speed);
                core::mem::swap(&mut ball.y.speed, &mut other.y.speed);
                ball.hits += 1;
                other.hits += 1;
            }
        }
    }
}

/// Throws the balls, and follows them for a while.
pub fn run(mut seed: u16) -> u16 {
    let mut balls = [Ball::default(); 24];
    for ball in &mut balls {
        seed = next(seed);
        let x = Axis { position: (seed % 2000) as i16, speed: (seed >> 10) as i16 - 32 };
        seed = next(seed);
        let y = Axis { position: (seed % 1200) as i16, speed: 0 };
        *ball = Ball { x, y, radius: 20 + (seed >> 11) as i16, hits: 0 };
    }
    for _ in 0..80 {
        step(&mut balls);
    }
    balls.iter().fold(0, |sum, ball| mix(sum, (ball.x.position + ball.y.position) as u16 + ball.hits))
}
