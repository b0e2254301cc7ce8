package dev.gyre.internal.doctor;

import dev.gyre.Counter;
import dev.gyre.Finding.Code;
import dev.gyre.Guid;
import dev.gyre.Participant;
import dev.gyre.ParticipantOptions;
import dev.gyre.internal.discovery.PortMapping;
import dev.gyre.internal.net.Lookout;
import dev.gyre.internal.net.Lookout.Neighbour;
import dev.gyre.internal.net.Site;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.agrona.CloseHelper;
import org.jspecify.annotations.Nullable;

/** Step 1: how this participant looks for peers, whom it has found, and who is about that it cannot meet. */
final class DiscoveryCheck implements AutoCloseable {
    private final Participant participant;
    private final ParticipantOptions options;
    private final Report report;
    private final @Nullable Site site;
    private final @Nullable Lookout lookout;

    /** It listens from now on. A simulated host has no site. */
    DiscoveryCheck(Participant participant, ParticipantOptions options, @Nullable Site site, Report report) {
        this.participant = participant;
        this.options = options;
        this.report = report;
        this.site = site;
        this.lookout = site == null ? null : site.lookout();
    }

    void run(Census census, long waitedNs) {
        List<Neighbour> heard = lookout == null ? List.of() : lookout.heard();
        Set<Integer> onThisHost = lookout == null ? Set.of() : lookout.domainsOnThisHost();
        if (site != null) {
            site.describe().forEach(report::note);
        }
        noteCount(
                Counter.SEND_ERRORS,
                "The kernel has refused to send %s: check the routes and the firewall.",
                "datagram");
        noteCount(Counter.DATAGRAMS_DROPPED, "Full buffers have cost %s.", "datagram");
        noteCount(Counter.ANNOUNCEMENTS_REJECTED, "This participant has ignored %s: the log says why.", "announcement");

        List<Neighbour> unmet = heard.stream()
                .filter(neighbour -> isOfThisDomain(neighbour) && !isKnown(neighbour, census))
                .toList();
        if (census.peers.isEmpty() && census.isIncomplete()) {
            report.add(
                    Code.NO_PEERS,
                    "No other participant answered in %s within %s.".formatted(ownDomain(), Words.time(waitedNs)),
                    fixForNoPeers(unmet, onThisHost.contains(options.domain())));
        } else {
            notePeers(census, heard);
            if (!unmet.isEmpty()) {
                report.note(describeUnmet(unmet));
            }
        }
        checkOtherDomains(census, heard, onThisHost);
    }

    @Override
    public void close() {
        CloseHelper.close(lookout);
    }

    private void noteCount(Counter counter, String format, String noun) {
        long count = participant.metrics().count(counter);
        if (count > 0) {
            report.note(format.formatted(Words.count(count, noun)));
        }
    }

    private void notePeers(Census census, List<Neighbour> heard) {
        if (census.peers.isEmpty()) {
            report.note("There is no other participant in " + ownDomain() + ".");
            return;
        }
        report.note("Found %s in %s: %s."
                .formatted(
                        Words.count(census.peers.size(), "peer"),
                        ownDomain(),
                        Words.list(census.peers.values().stream()
                                .map(Census::describe)
                                .sorted())));
        String byMulticast = Words.list(heard.stream()
                .filter(neighbour ->
                        census.peers.containsKey(neighbour.announcement().guid()))
                .map(neighbour -> neighbour.address().getHostAddress()));
        if (!byMulticast.isEmpty()) {
            report.note("Multicast arrives from " + byMulticast + ".");
        }
    }

    private String fixForNoPeers(List<Neighbour> unmet, boolean isUsedOnThisHost) {
        if (!unmet.isEmpty()) {
            return describeUnmet(unmet);
        }
        if (isUsedOnThisHost) {
            return "A participant on this host has the domain's ports open: give both the same interface and domain tag,"
                    + " and keep both to localhost or neither.";
        }
        var ports = new PortMapping(options.domain());
        return ("Start the other side in this domain. If it is on another host, use the interface that leads there, let UDP"
                        + " ports %d to %d through the firewalls, and where multicast does not pass, name the host as a peer.")
                .formatted(ports.discoveryGroup().port(), ports.dataPort(ports.participantIndices() - 1));
    }

    private String describeUnmet(List<Neighbour> unmet) {
        Neighbour first = unmet.getFirst();
        String text =
                "There is %s, which is heard on %s but has not been met: ".formatted(describe(first), first.link());
        return site == null || site.linkNames().contains(first.link())
                ? text + "check that it announces an address that can be reached from here."
                : text + "use that interface instead of " + Words.list(site.linkNames().stream())
                        + ", or move the peer.";
    }

    /** They are a fault only if they could be what is missing. */
    private void checkOtherDomains(Census census, List<Neighbour> heard, Set<Integer> onThisHost) {
        Map<String, List<String>> byDomain = new LinkedHashMap<>();
        for (Neighbour neighbour : heard) {
            if (!isOfThisDomain(neighbour)) {
                byDomain.computeIfAbsent(
                                domain(
                                        neighbour.domain(),
                                        neighbour.announcement().domainTag()),
                                _ -> new ArrayList<>())
                        .add(describe(neighbour));
            }
        }
        for (int domain : onThisHost) {
            if (domain != options.domain() && heard.stream().noneMatch(neighbour -> neighbour.domain() == domain)) {
                byDomain.put(domain(domain, ""), List.of("a process on this host"));
            }
        }
        if (byDomain.isEmpty()) {
            report.note("Nobody was heard in another domain.");
            return;
        }
        String message = "There are participants in %s, and this is %s."
                .formatted(
                        Words.list(byDomain.entrySet().stream()
                                .map(other -> other.getKey() + " (" + Words.list(other.getValue().stream()) + ")")),
                        ownDomain());
        if (census.isIncomplete()) {
            boolean hasTags = !options.domainTag().isEmpty()
                    || heard.stream()
                            .anyMatch(n -> !n.announcement().domainTag().isEmpty());
            report.add(
                    Code.OTHER_DOMAIN,
                    message,
                    "If the other side is among them, give both the same domain (ROS_DOMAIN_ID, or --domain)"
                            + (hasTags ? " and domain tag." : "."));
        } else {
            report.note(message);
        }
    }

    private boolean isOfThisDomain(Neighbour neighbour) {
        return neighbour.domain() == options.domain()
                && neighbour.announcement().domainTag().equals(options.domainTag());
    }

    private boolean isKnown(Neighbour neighbour, Census census) {
        Guid guid = neighbour.announcement().guid();
        return guid.equals(participant.guid()) || census.peers.containsKey(guid);
    }

    private String ownDomain() {
        return domain(options.domain(), options.domainTag());
    }

    private static String domain(int domain, String tag) {
        return "domain " + domain + (tag.isEmpty() ? "" : " with the tag \"" + tag + "\"");
    }

    private static String describe(Neighbour neighbour) {
        return neighbour.announcement().vendor() + " at " + neighbour.address().getHostAddress();
    }
}
