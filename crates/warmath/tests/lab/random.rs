//! Small scenarios made from a seed. Many have draws, loops, inheritance and figures in army text.

use warmath::{Dice, Scenario};

pub const UNITS: [&str; 4] = ["Ant", "Bat", "Cat", "Dog"];

pub struct Luck(Box<dyn Iterator<Item = i64>>);

impl Luck {
    pub fn new(seed: u64) -> Self {
        Self(Box::new("d1000".parse::<Dice>().unwrap().rolls(seed)))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0.next().unwrap() as usize % bound
    }

    pub fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.below(choices.len())]
    }

    /// `a` is an Ant and `b` a Bat. A Cat may be based on an Ant, and stand behind the Bat.
    pub fn text(&mut self, has_dice: bool) -> String {
        let attacks: &[&str] =
            if has_dice { &["0", "1", "d2", "d4", "d3+1"] } else { &["0", "1", "2", "3", "5"] };
        let own = self.pick(&["", "", "(health=5)", "(attack=2)", "(thorns=1)"]);
        let mut text = format!("a = 'Ant{own}'\nb = 'Bat{}'\n", self.pick(&["", "", ", Cat"]));
        for name in UNITS {
            let health = match self.below(2) {
                0 if name == "Cat" => "base = 'Ant'".to_owned(),
                _ => format!("health = {}", 2 + self.below(8)),
            };
            let extra = self.pick(&["", "", "defense = 1", "defense = 4", "regeneration = 1"]);
            let (attack, cost) = (self.pick(attacks), 1 + self.below(3));
            text += &format!("[units.{name}]\n{health}\nattack = '{attack}'\ncost = {cost}\n{extra}\n");
        }
        text
    }

    pub fn scenario(&mut self, has_dice: bool) -> Scenario {
        crate::scenario(&self.text(has_dice))
    }

    /// A short range of one stat of a unit.
    pub fn axis(&mut self, unit: &str) -> String {
        let (stat, low) = (self.pick(&["health", "health", "attack", "defense"]), 1 + self.below(8));
        format!("units.{unit}.{stat}={low}..{}", low + self.below(4))
    }
}
