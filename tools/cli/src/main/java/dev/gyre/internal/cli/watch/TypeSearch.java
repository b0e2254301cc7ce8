package dev.gyre.internal.cli.watch;

import dev.gyre.EndpointData;
import dev.gyre.internal.cli.common.CommandFailure;
import dev.gyre.internal.cli.common.TypeOptions;
import dev.gyre.internal.discovery.AnnouncedTypes;
import dev.gyre.internal.dynamic.KnownType;
import dev.gyre.internal.dynamic.PeerType;
import dev.gyre.internal.dynamic.PeerTypes;
import dev.gyre.internal.ros2.types.TypeDescriptions;
import dev.gyre.ros2.Ros;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Takes a type from the endpoints that are there, for a command that needs it before it can begin. */
public record TypeSearch(Ros ros, Shell shell, PeerTypes types) {
    /** An endpoint, and what it has told. */
    public record Found(EndpointData endpoint, PeerType type) {
        public KnownType require() {
            return type.definition().orElseThrow(this::failure);
        }

        CommandFailure failure() {
            return CommandFailure.notDone("the type %s is unknown: %s. Its endpoint has not told it: %s"
                    .formatted(Census.typeOf(endpoint), TypeOptions.CURE, type.failure()));
        }
    }

    /**
     * Waits for there to be an endpoint, and for discovery to settle, so that the choice does not depend on who answers
     * first. Without a wait of its own, settling is all that it waits for.
     */
    public List<EndpointData> awaitEndpoints(
            Supplier<Stream<EndpointData>> endpoints, Optional<Wait> wait, Supplier<String> awaited) {
        Settling settling = new Settling(ros, shell);
        Reminder reminder = new Reminder(shell, awaited);
        wait.orElse(shell.waitOf(null)).until(() -> {
            boolean isSettled = settling.isOver();
            return (wait.isEmpty() || reminder.unless(endpoints.get().findAny().isPresent())) && isSettled;
        });
        return endpoints.get().toList();
    }

    /**
     * The first of the endpoints that can tell its definition, or else the first. Those that announce which definition
     * they have come before those that only name a type.
     */
    public Found choose(List<EndpointData> endpoints, String place) {
        List<String> names =
                endpoints.stream().map(Census::typeOf).distinct().sorted().toList();
        if (names.size() > 1) {
            throw CommandFailure.badInput(
                    "%s has the types %s: give one as TYPE".formatted(place, String.join(" and ", names)));
        }
        List<EndpointData> telling =
                endpoints.stream().filter(TypeSearch::announcesDefinition).toList();
        List<EndpointData> candidates = telling.isEmpty() ? endpoints : telling;
        candidates.forEach(types::need); // They are all asked at once, so their waits overlap.
        Found chosen = candidates.stream()
                .map(this::await)
                .filter(found -> found.type.definition().isPresent()
                        || found.type.unreadable().isPresent())
                .findFirst()
                .orElseGet(() -> await(candidates.getFirst()));
        if (chosen.type.gap() == PeerType.Gap.DEFAULTS) {
            shell.say("the defaults and constants of %s are unknown, so fields have zeros for defaults: %s"
                    .formatted(names.getFirst(), chosen.type.failure()));
        }
        return chosen;
    }

    private Found await(EndpointData endpoint) {
        shell.waitOf(null).until(() -> types.need(endpoint).isPresent());
        return new Found(endpoint, types.now(endpoint));
    }

    private static boolean announcesDefinition(EndpointData endpoint) {
        return TypeDescriptions.hashOf(endpoint).isPresent()
                || AnnouncedTypes.identifiers(endpoint).isPresent();
    }
}
