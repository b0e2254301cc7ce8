package dev.gyre.internal.cli.watch;

import dev.gyre.BuiltinTopic;
import dev.gyre.Guid;
import dev.gyre.ParticipantData;
import dev.gyre.internal.participant.LocalParticipant;
import dev.gyre.internal.ros2.graph.GraphQueries;
import dev.gyre.ros2.Ros;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;

/**
 * Tells when discovery has found what is there. Only that no more participants will answer is a guess: each that has
 * answered says how many endpoints it has to announce.
 */
public final class Settling {
    private static final Duration QUIET = Duration.ofMillis(400);
    private static final Duration QUIET_WHILE_ALONE = Duration.ofSeconds(1);
    private static final Duration LIMIT = Duration.ofSeconds(5);

    private final Set<Guid> heard = new HashSet<>();
    private final Ros ros;
    private final Shell shell;
    private final Wait limit;
    private Wait quiet;

    public Settling(Ros ros, Shell shell) {
        this.ros = ros;
        this.shell = shell;
        limit = shell.waitOf(LIMIT);
        quiet = shell.waitOf(QUIET_WHILE_ALONE);
        heard.add(ros.participant().guid());
    }

    /** Call it often. */
    public boolean isOver() {
        boolean isCaughtUp = quiet.isOver() && isCaughtUp();
        if (heard.addAll(ros.participant().discovered(BuiltinTopic.PARTICIPANT).stream()
                .map(ParticipantData::guid)
                .toList())) {
            quiet = shell.waitOf(QUIET);
            isCaughtUp = false;
        }
        return isCaughtUp || limit.isOver();
    }

    /** Whether the participants that are known have nothing more to tell. */
    boolean isCaughtUp() {
        return ((LocalParticipant) ros.participant()).knowsAllEndpoints()
                && ((GraphQueries) ros.graph()).knowsAllNodes();
    }
}
