package dev.gyre.internal.discovery;

import dev.gyre.internal.codec.ParameterList;
import dev.gyre.internal.codec.Receiver;
import dev.gyre.internal.pool.Slot;
import org.agrona.collections.Long2ObjectHashMap;

/** Reads participants' announcements. Each sender repeats its own for ever, so a repeat is not parsed again. */
final class RecentAnnouncements {
    private static final int MAX_SENDERS = 1024;
    private static final int MAX_REMEMBERED_LENGTH = 4 << 10;

    private final Long2ObjectHashMap<Reading> bySender = new Long2ObjectHashMap<>();
    private final int ownDomain;

    RecentAnnouncements(int ownDomain) {
        this.ownDomain = ownDomain;
    }

    ParticipantAnnouncement read(Slot change, Receiver receiver) {
        // Senders that share a key only cost each other the parsing.
        long sender = receiver.sourceHigh() ^ receiver.sourceLow(0);
        Reading last = bySender.get(sender);
        if (last != null && last.isOf(change, receiver)) {
            return last.announcement;
        }
        var parameters = new ParameterList(change.buffer(), 0, change.length);
        var announcement = ParticipantAnnouncement.read(parameters, receiver, ownDomain);
        if (change.length <= MAX_REMEMBERED_LENGTH) {
            if (bySender.size() == MAX_SENDERS) {
                bySender.clear();
            }
            bySender.put(sender, new Reading(change, receiver, announcement));
        }
        return announcement;
    }

    /** An announcement, with all that it was read from. */
    private static final class Reading {
        private final byte[] payload;
        private final int vendorId;
        private final int minorVersion;
        private final ParticipantAnnouncement announcement;

        Reading(Slot change, Receiver receiver, ParticipantAnnouncement announcement) {
            this.payload = new byte[change.length];
            this.vendorId = receiver.sourceVendorId();
            this.minorVersion = receiver.sourceMinorVersion();
            this.announcement = announcement;
            change.buffer().getBytes(0, payload);
        }

        boolean isOf(Slot change, Receiver receiver) {
            boolean isSame = change.length == payload.length
                    && receiver.sourceVendorId() == vendorId
                    && receiver.sourceMinorVersion() == minorVersion;
            for (int i = 0; isSame && i < payload.length; i++) {
                isSame = change.buffer().getByte(i) == payload[i];
            }
            return isSame;
        }
    }
}
