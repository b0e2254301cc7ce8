package dev.gyre.internal.observer;

import dev.gyre.Durability;
import dev.gyre.Ownership;
import dev.gyre.Qos;
import dev.gyre.Reliability;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a reader asks for, to get all that some publishers offer. Publishers with equal requests share a reader. */
record Request(Reliability reliability, Durability durability, Ownership ownership, List<String> partitions) {

    private static final Pattern WILDCARD = Pattern.compile("[*?]|\\[!?.[^]]*]");

    /** It matches most publishers. */
    static final Request LEAST = of(Qos.bestEffort());

    /**
     * What an observer asks for before it knows of a publisher, and what most publishers need. A weaker reader would
     * have to make way for this one, and a publisher that waits for subscribers would count them both.
     */
    static final Request USUAL = of(Qos.reliable());

    static Request of(Qos offered) {
        boolean hasHistory =
                offered.durability() != Durability.VOLATILE && offered.reliability() == Reliability.RELIABLE;
        return new Request(
                offered.reliability(),
                hasHistory ? Durability.TRANSIENT_LOCAL : Durability.VOLATILE,
                offered.ownership(),
                offered.partitions().stream()
                        .map(Request::nameMatching)
                        .sorted()
                        .toList());
    }

    Request reliability(Reliability forced) {
        return new Request(forced, durability, ownership, partitions);
    }

    Request durability(Durability forced) {
        return new Request(reliability, forced, ownership, partitions);
    }

    /** Whether only what was forced keeps it from matching an offer. */
    boolean exceeds(Qos offered) {
        return reliability.compareTo(offered.reliability()) > 0 || durability.compareTo(offered.durability()) > 0;
    }

    Qos applyTo(Qos history) {
        Qos qos = history.reliability(reliability).durability(durability).ownership(ownership);
        return partitions.isEmpty()
                ? qos
                : qos.partitions(
                        partitions.getFirst(), partitions.stream().skip(1).toArray(String[]::new));
    }

    /** Two patterns never match each other, so a publisher's pattern is met with a name that it stands for. */
    private static String nameMatching(String partition) {
        return WILDCARD.matcher(partition).replaceAll(wildcard -> {
            String text = wildcard.group();
            return Matcher.quoteReplacement(
                    switch (text.charAt(0)) {
                        case '*' -> "";
                        case '?' -> "_";
                        default -> text.charAt(1) == '!' ? "~" : text.substring(1, 2);
                    });
        });
    }
}
