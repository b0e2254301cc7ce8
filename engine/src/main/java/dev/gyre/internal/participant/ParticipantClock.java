package dev.gyre.internal.participant;

import dev.gyre.Participant;
import dev.gyre.internal.runtime.Clock;

/** Gives the modules above the engine the clock that a participant's waits go by, which a simulator may supply. */
public final class ParticipantClock {
    private ParticipantClock() {}

    public static Clock of(Participant participant) {
        return ((LocalParticipant) participant).host().waitClock();
    }
}
