//! The Rust peers' half of `benches/compare.py`: prints the rate of each case named.

use std::hint::black_box;
use std::time::Instant;

use krabmaga::engine::fields::field::Field;
use krabmaga::engine::fields::field_2d::{Field2D, Location2D, toroidal_transform};
use krabmaga::engine::location::Real2D;
use krabmaga::rand::Rng;

const SIDE: f32 = 158.0;
const RADIUS: f32 = 5.0;

#[derive(Clone, Copy)]
struct Walker {
    id: u32,
    at: Real2D,
}

impl PartialEq for Walker {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for Walker {}

impl std::hash::Hash for Walker {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        self.id.hash(hasher);
    }
}

impl std::fmt::Display for Walker {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.id.fmt(f)
    }
}

impl Location2D<Real2D> for Walker {
    fn get_location(self) -> Real2D {
        self.at
    }

    fn set_location(&mut self, at: Real2D) {
        self.at = at;
    }
}

/// Agent-steps a second, at the best of a few bucket sizes, and without krABMaga's scheduler.
fn krabmaga() -> f64 {
    let rate = |bucket: f32| {
        let (mut random, mut field) = (krabmaga::rand::rng(), Field2D::new(SIDE, SIDE, bucket, true));
        let somewhere = |id| Walker {
            id,
            at: Real2D { x: random.random_range(0.0..SIDE), y: random.random_range(0.0..SIDE) },
        };
        let mut walkers: Vec<Walker> = (0..1_000).map(somewhere).collect();
        let (began, steps) = (Instant::now(), 500);
        for _ in 0..steps {
            for walker in &mut walkers {
                black_box(field.get_neighbors_within_distance(walker.at, RADIUS));
                let [x, y] = [walker.at.x, walker.at.y]
                    .map(|at| toroidal_transform(at + random.random_range(-1.0..1.0), SIDE));
                walker.at = Real2D { x, y };
                field.set_object_location(*walker, walker.at);
            }
            field.lazy_update();
        }
        f64::from(steps) * walkers.len() as f64 / began.elapsed().as_secs_f64()
    };
    [RADIUS / 1.5, RADIUS, 2.0 * RADIUS].map(rate).into_iter().fold(0.0, f64::max)
}

/// Distributions a second.
fn xdy(dice: &str) -> f64 {
    let began = Instant::now();
    let evaluator = xdy::Evaluator::new(xdy::compile(dice).unwrap());
    black_box(
        evaluator.plan_distribution([]).unwrap().build(xdy::Budget::UNLIMITED, &xdy::Unobserved).unwrap(),
    );
    1.0 / began.elapsed().as_secs_f64()
}

fn main() {
    for case in std::env::args().skip(1) {
        println!("{}", if case == "krabmaga" { krabmaga() } else { xdy(&case) });
    }
}
