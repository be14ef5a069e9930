//! What passes between the link and the player.

/// What a player can ask of the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    /// Go back to the asker's last turn.
    Undo,
    /// Call the game a draw.
    Draw,
    /// Begin a new game, with the sides changed.
    Rematch,
}

/// How things stand with the far end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    /// The two ends have yet to agree on a game.
    Calling,
    /// Nothing has been heard for five seconds. The game goes on when something is.
    Down,
    /// A request is waiting for its answer.
    Asking,
    /// The game is on.
    Up,
}

/// What the player has to be told. The first four are questions, for [`Event::Answer`](crate::Event::Answer).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum News {
    /// To join the far end's game would change this one in the way that [`offer`](crate::Controller::offer) gives. No hangs up.
    AsksToJoin,
    /// The far player asks for [`Request::Undo`].
    AsksToUndo,
    /// The far player asks for [`Request::Draw`].
    AsksForDraw,
    /// The far player asks for [`Request::Rematch`], under [`proposed_rules`](crate::Controller::proposed_rules).
    AsksForRematch,
    /// The far player has refused the request.
    Refused,
    /// The far player moved or resigned before the request arrived, so it has lapsed.
    Crossed,
    /// The far end is a program for another game.
    OtherGame,
    /// The far end speaks a newer version of the protocol.
    Newer,
    /// What is sent comes back.
    Echo,
    /// The far end did what the rules forbid. It was ignored, and this end has hung up.
    Illegal,
}

impl News {
    /// Whether it has to be answered.
    pub fn is_question(self) -> bool {
        matches!(self, Self::AsksToJoin | Self::AsksToUndo | Self::AsksForDraw | Self::AsksForRematch)
    }
}
