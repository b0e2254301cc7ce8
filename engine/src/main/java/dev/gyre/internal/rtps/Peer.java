package dev.gyre.internal.rtps;

import dev.gyre.DataPath;
import dev.gyre.Guid;
import dev.gyre.internal.cdr.Vendor;
import dev.gyre.internal.codec.Rtps;
import dev.gyre.internal.pool.Variant;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A participant, as both agents know it. */
public final class Peer {
    private final Guid guid;
    private final int vendorId;
    private final @Nullable Variant variant;
    private final DataPath path;
    private final AtomicLong lastHeardNs;
    private final AtomicLong lastAssertedNs = new AtomicLong();
    private final AtomicLong dataReassemblyBytes = new AtomicLong();
    private final AtomicLong discoveryReassemblyBytes = new AtomicLong();
    private volatile boolean hasAnswered;
    private volatile boolean isGone;

    public Peer(Guid guid, int vendorId, DataPath path, long nowNs) {
        this(guid, vendorId, null, path, nowNs);
    }

    public Peer(Guid guid, int vendorId, @Nullable Variant variant, DataPath path, long nowNs) {
        this.variant = variant;
        this.path = path;
        this.guid = guid;
        this.vendorId = vendorId;
        this.lastHeardNs = new AtomicLong(nowNs);
    }

    public Guid guid() {
        return guid;
    }

    /** Why its endpoints are reached by UDP, or {@link DataPath#PENDING} if each match is to try shared memory. */
    public DataPath path() {
        return path;
    }

    /** The form of payloads that it reads and writes instead of the standard one, if any. */
    public @Nullable Variant variant() {
        return variant;
    }

    /** Who serializes its samples. A Gyre peer may be playing anyone's, so its samples say that for themselves. */
    public Vendor otherVendor() {
        return otherVendor(vendorId);
    }

    public static Vendor otherVendor(int vendorId) {
        return switch (vendorId) {
            case Rtps.VENDOR_CYCLONE -> Vendor.CYCLONE;
            case Rtps.VENDOR_FAST_DDS -> Vendor.FAST_DDS;
            case Rtps.VENDOR_OPENDDS -> Vendor.OPENDDS;
            default -> Vendor.UNKNOWN;
        };
    }

    /** Any traffic renews a lease, so both agents report what they hear. */
    public void onHeard(long nowNs) {
        lastHeardNs.setOpaque(nowNs);
    }

    public long lastHeardNs() {
        return lastHeardNs.getOpaque();
    }

    /** Whether it has sent anything but its announcement, which may have come from anywhere. */
    public boolean hasAnswered() {
        return hasAnswered;
    }

    /** Its application has shown that it is alive. */
    public void onAsserted(long nowNs) {
        lastAssertedNs.setOpaque(nowNs);
    }

    public long lastAssertedNs() {
        return lastAssertedNs.getOpaque();
    }

    /** It has left, or its lease has run out. If it returns it is another {@code Peer}. */
    public void onGone() {
        isGone = true;
    }

    public boolean isGone() {
        return isGone;
    }

    public boolean isGyre() {
        return path != DataPath.UDP_OTHER_VENDOR;
    }

    public void onAnswered() {
        if (!hasAnswered) {
            hasAnswered = true;
        }
    }

    public AtomicLong reassemblyBytes(Plane plane) {
        return plane == Plane.DATA ? dataReassemblyBytes : discoveryReassemblyBytes;
    }

    /** Whether a writer with a known GUID may be a new one, which counts from 1 again. Gyre's GUIDs are random. */
    public boolean mayReuseGuids() {
        return path == DataPath.UDP_OTHER_VENDOR;
    }

    /** Whether a HEARTBEAT or a GAP for one of its readers makes them all skip those samples. */
    public boolean sharesStateBetweenReaders() {
        return vendorId == Rtps.VENDOR_CYCLONE;
    }

    /** Whether its readers answer a HEARTBEAT within a few milliseconds. RTPS lets them take half a second. */
    public boolean answersPromptly() {
        return isGyre() || vendorId == Rtps.VENDOR_CYCLONE || vendorId == Rtps.VENDOR_FAST_DDS;
    }

    /** Whether its writers answer a new reader at once only if the ACKNACK has base 0, which others may refuse. */
    public boolean wantsGreetingAtZero() {
        return vendorId == Rtps.VENDOR_FAST_DDS;
    }

    /** Whether its durable writers offer their history to every reader, and leave it to volatile ones to skip it. */
    public boolean offersHistoryToAll() {
        return vendorId == Rtps.VENDOR_CYCLONE;
    }
}
