//! A firm's weekly wages: overtime, bands of tax, and each department's costs.

use crate::{mix, next};

const STAFF: usize = 30;
const DEPARTMENTS: u8 = 4;
/// Where each band starts, from the highest down, and its tax in percent.
const BANDS: [(u16, u16); 3] = [(700, 40), (400, 25), (150, 10)];

#[derive(Clone, Copy)]
enum Contract {
    Hourly { rate: u16 },
    Salaried { weekly: u16 },
    Commission { base: u16, per_day: u16 },
}

struct Employee {
    department: u8,
    contract: Contract,
    hours: [u8; 5],
    gross: u16,
    paid: u32,
}

impl Employee {
    fn hire(dice: u16) -> Self {
        let contract = match dice % 4 {
            0 => Contract::Salaried { weekly: 500 + (dice >> 7) },
            1 => Contract::Commission { base: 200, per_day: 40 + (dice >> 10) },
            _ => Contract::Hourly { rate: 8 + (dice >> 12) },
        };
        Self { department: (dice >> 4) as u8 % DEPARTMENTS, contract, hours: [0; 5], gross: 0, paid: 0 }
    }

    fn earnings(&self) -> u16 {
        match self.contract {
            Contract::Hourly { rate } => {
                let hours: u16 = self.hours.iter().copied().map(u16::from).sum();
                hours * rate + hours.saturating_sub(38) * rate / 2
            }
            Contract::Salaried { weekly } => weekly,
            Contract::Commission { base, per_day } => {
                base + per_day * self.hours.iter().filter(|&&hours| hours >= 7).count() as u16
            }
        }
    }
}

fn tax(mut income: u16) -> u16 {
    let mut tax = 0;
    for &(start, percent) in &BANDS {
        if income > start {
            tax += (income - start) * percent / 100;
            income = start;
        }
    }
    tax
}

/// Pays the staff for most of a year.
pub fn run(mut seed: u16) -> u16 {
    let mut staff: [Employee; STAFF] = core::array::from_fn(|_| {
        seed = next(seed);
        Employee::hire(seed)
    });
    let mut checksum = 0;
    for _ in 0..40 {
        for employee in &mut staff {
            seed = next(seed);
            for (day, hours) in employee.hours.iter_mut().enumerate() {
                *hours = 4 + (seed >> (3 * day) & 7) as u8;
            }
            employee.gross = employee.earnings();
            employee.paid += u32::from(employee.gross - tax(employee.gross));
        }
        for department in 0..DEPARTMENTS {
            let members = staff.iter().filter(|employee| employee.department == department);
            checksum = mix(checksum, members.map(|employee| employee.gross).sum());
        }
        let hourly = staff.iter().filter(|employee| matches!(employee.contract, Contract::Hourly { .. }));
        checksum = mix(checksum, hourly.map(|employee| employee.gross).min().unwrap_or(0));
    }
    let total: u32 = staff.iter().map(|employee| employee.paid).sum();
    mix(checksum, (total / STAFF as u32) as u16)
}
