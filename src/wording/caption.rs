//! The sentences that go with the steps of a method. Rows and columns in them count from 1.

use alloc::string::String;
use core::ops::RangeInclusive;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Caption {
    /// Text that another crate supplied.
    Custom(String),
    Finished {
        method: String,
    },

    // The Siamese walk.
    Put {
        rule: Rule,
        value: usize,
        row: usize,
        column: usize,
    },
    Run {
        first: usize,
        last: usize,
    },

    // Yang Hui's method.
    LoneCell,
    Diamond {
        order: usize,
    },
    ExchangeTips {
        side: Side,
        values: [i64; 2],
    },
    PushTips,
    CarryTip {
        side: Side,
        order: usize,
    },
    KeepMiddle {
        order: usize,
    },

    // The doubly-even method.
    Count {
        last: i64,
    },
    MarkDiagonals,
    Complement {
        total: i64,
    },

    // Strachey's method.
    Quadrant {
        corner: Corner,
        order: usize,
        lift: i64,
    },
    OnlyColumnsAgree,
    MarkLeft {
        columns: RangeInclusive<usize>,
        in_middle: RangeInclusive<usize>,
    },
    MarkRight {
        columns: RangeInclusive<usize>,
    },
    SwapMarked {
        corner: Corner,
        rows: usize,
    },

    // The LUX method.
    SmallSquare {
        order: usize,
    },
    Letters {
        rows_of_l: usize,
        rows_of_x: usize,
    },
    ExchangeLetters,
    Block {
        number: usize,
        letter: char,
        stroke: [Corner; 4],
    },
    Blocks {
        first: usize,
        last: usize,
    },
}

/// The rule of the Siamese walk that led to a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Rule {
    Start,
    UpAndRight,
    WrapAtTop,
    WrapAtSide,
    Drop { taken_by: usize },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Side {
    Top,
    Bottom,
    Left,
    Right,
}

/// The corners of a square, in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Corner {
    TopLeft,
    TopRight,
    BottomLeft,
    BottomRight,
}

impl Corner {
    /// Returns the row and the column of this corner in a 2 × 2 block.
    pub fn place(self) -> (usize, usize) {
        (self as usize / 2, self as usize % 2)
    }
}
