package dev.gyre.internal.net;

import dev.gyre.GyreException;
import dev.gyre.ParticipantOptions;
import dev.gyre.internal.discovery.Link;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Which of a host's links a participant uses, and why. */
record LinkRule(ParticipantOptions options) {
    /** What makes an interface less likely to lead to other robots' computers, the worst first. */
    private enum Drawback {
        LOOPBACK("is loopback"),
        VIRTUAL("is a container's or a virtual machine's"),
        POINT_TO_POINT("is point-to-point"),
        NO_MULTICAST("has no multicast"),
        LINK_LOCAL("has only a link-local address");

        private static final Pattern VIRTUAL_NAME =
                Pattern.compile("(docker|br-|veth|virbr|lxc|lxd|cni|podman|vmnet|vbox).*");

        final String text;

        Drawback(String text) {
            this.text = text;
        }

        boolean isOf(Link link) {
            return switch (this) {
                case LOOPBACK -> link.isLoopback();
                case VIRTUAL -> VIRTUAL_NAME.matcher(link.name()).matches();
                case POINT_TO_POINT -> link.isPointToPoint();
                case NO_MULTICAST -> !link.hasMulticast();
                case LINK_LOCAL -> link.address().isLinkLocalAddress();
            };
        }
    }

    /**
     * One address of each interface that is asked for, or else of the best. While there is none, loopback stands in.
     *
     * @param inUse whose addresses win a tie, since a change costs the peers something
     */
    List<Link> choose(List<Link> links, List<Link> inUse) {
        Map<Integer, Link> bestOfEach = new LinkedHashMap<>();
        List<Link> ranked = new ArrayList<>(links);
        ranked.sort((a, b) -> {
            int order = compare(a, b);
            return order != 0 ? order : Boolean.compare(inUse.contains(b), inUse.contains(a));
        });
        for (Link link : ranked) {
            if (isAllowed(link)
                    && (bestOfEach.isEmpty() || !options.interfaces().isEmpty())) {
                bestOfEach.putIfAbsent(link.index(), link);
            }
        }
        return bestOfEach.isEmpty()
                ? links.stream().filter(Link::isLoopback).limit(1).toList()
                : List.copyOf(bestOfEach.values());
    }

    boolean isAllowed(Link link) {
        return (link.isLoopback() || !options.localhostOnly())
                && (options.interfaces().isEmpty()
                        || options.interfaces().stream().anyMatch(link::isCalled))
                && options.excludedInterfaces().stream().noneMatch(link::isCalled);
    }

    /** Whether the user has kept it from some interfaces, which no datagram may then leave by. */
    boolean isConfined() {
        return !options.interfaces().isEmpty() || !options.excludedInterfaces().isEmpty();
    }

    /** Whether no interface that may yet appear could take it off this host. */
    boolean keepsToLoopback(List<Link> links) {
        return options.localhostOnly()
                || (!options.interfaces().isEmpty()
                        && options.interfaces().stream()
                                .allMatch(name -> !isPattern(name)
                                        && links.stream().anyMatch(link -> link.isLoopback() && link.isCalled(name))));
    }

    /** A pattern, or an interface that is down, may come later. Any other name that fits nothing is a mistake. */
    void checkNames(List<Link> links, Predicate<String> exists) {
        List<Link> candidates = links.stream()
                .filter(link -> link.isLoopback() || !options.localhostOnly())
                .toList();
        for (String name : options.interfaces()) {
            boolean mayCome = !options.localhostOnly() && (isPattern(name) || exists.test(name));
            if (!mayCome && candidates.stream().noneMatch(link -> link.isCalled(name))) {
                throw new GyreException("There is no %sinterface \"%s\": choose from %s"
                        .formatted(options.localhostOnly() ? "loopback " : "", name, candidates));
            }
        }
    }

    /** Ends a sentence that names the chosen links. */
    String explain(List<Link> chosen, List<Link> links) {
        Link best = chosen.getFirst();
        if (options.localhostOnly()) {
            return "because the participant keeps to localhost";
        }
        if (!isAllowed(best)) {
            return "until one that is allowed is up with an " + ipVersion() + " address";
        }
        if (!options.interfaces().isEmpty()) {
            return "as was asked for";
        }
        List<String> losers = links.stream()
                .filter(link -> link.index() != best.index())
                .sorted(LinkRule::compare)
                .map(link -> link + " " + whyNot(link, best))
                .toList();
        return losers.isEmpty()
                ? "the only one that is up with an " + ipVersion() + " address"
                : "because " + String.join(", and ", losers);
    }

    String ipVersion() {
        return options.ipv6() ? "IPv6" : "IPv4";
    }

    /** The better link comes first. */
    private static int compare(Link a, Link b) {
        for (Drawback drawback : Drawback.values()) {
            if (drawback.isOf(a) != drawback.isOf(b)) {
                return drawback.isOf(a) ? 1 : -1;
            }
        }
        return Integer.compare(a.index(), b.index());
    }

    private String whyNot(Link link, Link best) {
        return isAllowed(link)
                ? Stream.of(Drawback.values())
                        .filter(drawback -> drawback.isOf(link) && !drawback.isOf(best))
                        .map(drawback -> drawback.text)
                        .findFirst()
                        .orElse("comes later")
                : "is excluded";
    }

    private static boolean isPattern(String name) {
        return name.chars().anyMatch(c -> "*?[".indexOf(c) >= 0);
    }
}
