package dev.gyre.internal.discovery;

import dev.gyre.Guid;
import dev.gyre.Limits;
import dev.gyre.Qos;
import dev.gyre.internal.codec.MalformedException;
import java.util.ArrayList;
import java.util.List;

/** Keeps what is known of peers within the limits. Each method that admits something throws if it cannot. */
final class Quota {
    // Estimates of the heap, with the proxies that a participant or a match needs.
    private static final int PARTICIPANT_BYTES = 8 << 10;
    private static final int ENTITY_BYTES = 2 << 10;
    private static final int ELEMENT_BYTES = 256;

    private final Limits limits;
    private long usedBytes;
    private int entities;

    Quota(Limits limits) {
        this.limits = limits;
    }

    Limits limits() {
        return limits;
    }

    /** Admits a participant, or its new announcement. */
    void admit(KnownParticipant participant, ParticipantAnnouncement announcement) {
        charge(
                participant,
                participant.guid(),
                PARTICIPANT_BYTES
                        + announcement.userDataOctets().capacity()
                        + announcement.others().length()
                        + bytesOf(List.of(
                                announcement.domainTag(), announcement.sharing().text()))
                        + bytesOf(announcement.metatraffic())
                        + bytesOf(announcement.data()));
    }

    void admit(KnownParticipant owner, EndpointAnnouncement endpoint) {
        Qos qos = endpoint.qos();
        List<String> names = new ArrayList<>(List.of(endpoint.topicName(), endpoint.typeName()));
        names.addAll(qos.partitions());
        admitEntity(
                owner,
                endpoint.guid(),
                names,
                qos.userData().length
                        + endpoint.groupQos().groupData().length
                        + endpoint.topicDataOctets().capacity()
                        + endpoint.type().information().capacity()
                        + endpoint.others().length()
                        + (long) Long.BYTES * qos.representations().size()
                        + bytesOf(endpoint.locators()));
    }

    void admit(KnownParticipant owner, TopicAnnouncement topic) {
        admitEntity(
                owner,
                topic.guid(),
                List.of(topic.name(), topic.typeName()),
                topic.topicDataOctets().capacity());
    }

    /** Of a participant, or of one of its entities. */
    void release(KnownParticipant owner, Guid guid) {
        Long bytes = owner.charges.remove(guid);
        if (bytes != null) {
            usedBytes -= bytes;
            owner.chargedBytes -= bytes;
            entities -= guid.equals(owner.guid()) ? 0 : 1;
        }
    }

    private void admitEntity(KnownParticipant owner, Guid entity, List<String> names, long otherBytes) {
        if (!entity.participant().equals(owner.guid()) || entity.equals(owner.guid())) {
            throw new MalformedException("it is for " + entity + ", which is no entity of that participant");
        }
        if (names.stream().anyMatch(name -> name.length() > limits.maxNameLength())) {
            throw new MalformedException("a name in it is past maxNameLength, " + limits.maxNameLength());
        }
        boolean isNew = !owner.charges.containsKey(entity);
        if (isNew && entities == limits.maxEndpoints()) {
            throw new MalformedException("maxEndpoints, " + limits.maxEndpoints() + ", has been reached");
        }
        charge(owner, entity, ENTITY_BYTES + bytesOf(names) + otherBytes);
        entities += isNew ? 1 : 0;
    }

    private void charge(KnownParticipant owner, Guid guid, long bytes) {
        long growth = bytes - owner.charges.getOrDefault(guid, 0L);
        if (usedBytes + growth > limits.maxDiscoveryBytes()
                || owner.chargedBytes + growth > limits.maxDiscoveryBytes() / 2) {
            throw new MalformedException("maxDiscoveryBytes, " + limits.maxDiscoveryBytes()
                    + ", or the sender's half of it, has been reached");
        }
        owner.charges.put(guid, bytes);
        owner.chargedBytes += growth;
        usedBytes += growth;
    }

    private static long bytesOf(List<String> names) {
        long bytes = 0;
        for (String name : names) {
            bytes += ELEMENT_BYTES + (long) Character.BYTES * name.length();
        }
        return bytes;
    }

    private static long bytesOf(Locators locators) {
        return (long) ELEMENT_BYTES
                * (locators.unicast().size() + locators.multicast().size());
    }
}
