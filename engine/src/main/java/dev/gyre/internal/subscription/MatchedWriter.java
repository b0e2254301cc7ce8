package dev.gyre.internal.subscription;

import dev.gyre.Counter;
import dev.gyre.Guid;
import dev.gyre.Liveliness;
import dev.gyre.Status.SampleRejected.Reason;
import dev.gyre.internal.cdr.Encapsulation;
import dev.gyre.internal.cdr.Vendor;
import dev.gyre.internal.codec.PayloadKind;
import dev.gyre.internal.codec.SampleBatch;
import dev.gyre.internal.policy.Lifespan;
import dev.gyre.internal.policy.LivelinessLease;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.pool.Variant;
import dev.gyre.internal.rtps.ChangeSink;
import dev.gyre.internal.rtps.Match;
import dev.gyre.internal.rtps.Peer;
import dev.gyre.internal.subscription.coherent.CoherentSetBuffer;
import dev.gyre.internal.subscription.coherent.Verdict;
import dev.gyre.internal.subscription.coherent.WriterGroups;
import org.jspecify.annotations.Nullable;

/** A writer as one reader's policies see it: its strength, its lifespan and whether it is alive. */
final class MatchedWriter extends LivelinessLease implements ChangeSink {
    /** How long datagrams waiting in the socket may put off the end of a lease. */
    private static final long MAX_CATCH_UP_NS = 100_000_000;

    final Guid guid;

    private final Admission admission;
    private final Peer peer;
    private final Vendor vendorToMark;
    private final Liveliness liveliness;
    private final @Nullable CoherentSetBuffer setBuffer;
    private int strength;
    private long lifespanNs;
    private long assertedNs;
    private long lostSinceSample;
    private boolean isLeaving;
    private boolean isClosed;

    MatchedWriter(Admission admission, Match match, Runnable askForHeartbeat) {
        super(match.qos().livelinessLease());
        this.admission = admission;
        this.guid = match.guid();
        this.peer = match.peer();
        this.vendorToMark = admission.dependsOnVendor ? peer.otherVendor() : Vendor.UNKNOWN;
        this.liveliness = match.qos().liveliness();
        this.assertedNs = admission.intake.nowNs();
        WriterGroups groups = admission.presenter.groups;
        this.setBuffer = groups == null
                ? null
                : groups.join(match, admission, change -> admission.apply(this, change), askForHeartbeat);
        onChanged(match);
        admission.statuses.onLivelinessChanged(guid, 1, 0);
        admission.intake.scheduler().runBy(this, assertedNs);
    }

    static int compare(Guid a, Guid b) {
        return a.high() != b.high() ? Long.compareUnsigned(a.high(), b.high()) : Long.compareUnsigned(a.low(), b.low());
    }

    Admission admission() {
        return admission;
    }

    boolean isStrongerThan(MatchedWriter other) {
        return strength != other.strength ? strength > other.strength : compare(guid, other.guid) < 0;
    }

    /** Whether it can hold an instance alive. What a policy held back may be shown after it has ceased to. */
    boolean isPresent() {
        return isAlive() && !isClosed;
    }

    /** Whether its samples need nothing done to them, and can keep their instances alive. */
    boolean isPlain() {
        return lifespanNs == NEVER && isPresent();
    }

    /** Whether its samples keep no other writer alive. */
    boolean isAutomatic() {
        return liveliness == Liveliness.AUTOMATIC;
    }

    /** The changes lost since this was last asked. */
    long takeLost() {
        long lost = lostSinceSample;
        lostSinceSample = 0;
        return lost;
    }

    @Override
    public boolean offer(Slot change) {
        return (needsNoPolicy() && admission.tryAddPlain(this, change)) || offerToPolicies(change);
    }

    @Override
    public boolean tryAdd(SampleBatch batch, long receptionNs) {
        return needsNoPolicy() && admission.tryAddPlain(this, batch, receptionNs);
    }

    private boolean needsNoPolicy() {
        return setBuffer == null && vendorToMark == Vendor.UNKNOWN && isPlain() && admission.admitsAll();
    }

    private boolean offerToPolicies(Slot change) {
        if (change.payloadKind == PayloadKind.KEY && peer.variant() == Variant.CYCLONE_0_10) {
            Encapsulation.markFlatKey(change.buffer(), change.length);
        }
        if (vendorToMark != Vendor.UNKNOWN && change.payloadKind == PayloadKind.DATA) {
            Encapsulation.markVendor(change.buffer(), change.length, vendorToMark);
        }
        if (lifespanNs != NEVER && change.isSample()) {
            change.expiryNs = Lifespan.endNs(admission.clock, change.sourceTimestampNs, lifespanNs, change.receptionNs);
        }
        if (setBuffer != null) {
            return setBuffer.offer(change);
        }
        Verdict verdict = admission.prepare(change);
        if (verdict == Verdict.READY) {
            admission.apply(this, change);
        }
        return verdict != Verdict.NO_ROOM;
    }

    @Override
    public void onRefused(long changes) {
        admission.statuses.onRejected(admission.lastLimit(), changes);
        admission.drops.onDropped(guid, Counter.SAMPLES_REJECTED, changes);
    }

    @Override
    public void onUnsupported() {
        admission.statuses.onRejected(Reason.UNSUPPORTED, 1);
        admission.drops.onDropped(guid, Counter.SAMPLES_REJECTED, 1);
    }

    @Override
    public void onLost(long changes) {
        lostSinceSample += changes;
        admission.statuses.onLost(changes);
        admission.drops.onDropped(guid, Counter.SAMPLES_LOST, changes);
    }

    @Override
    public void onAsserted(long nowNs) {
        assertedNs = nowNs;
        if (liveliness == Liveliness.MANUAL_BY_PARTICIPANT) {
            peer.onAsserted(nowNs);
        }
        if (!isAlive()) {
            admission.intake.scheduler().runBy(this, check(nowNs));
        }
    }

    @Override
    public void onGroupProgress(long groupSn, long lastSn) {
        if (setBuffer != null) {
            setBuffer.onProgress(groupSn, lastSn);
        }
    }

    @Override
    public void onChanged(Match writer) {
        isLeaving = false;
        strength = writer.qos().ownershipStrength();
        lifespanNs = admission.ignoresLifespan ? NEVER : writer.qos().lifespan().toNanos();
    }

    @Override
    public void onLeaving() {
        isLeaving = true;
    }

    @Override
    public void close() {
        if (setBuffer != null) {
            setBuffer.close(peer.isGone());
        }
        isClosed = true;
        end(admission.intake.scheduler());
        admission.unregisterAll(this);
        admission.statuses.onLivelinessChanged(guid, isAlive() ? -1 : 0, isAlive() ? 0 : -1);
    }

    @Override
    protected long renewedNs() {
        if (isLeaving && isAlive()) {
            return admission.intake.nowNs(); // To leave is not to fall silent.
        }
        return switch (liveliness) {
            case AUTOMATIC -> Math.max(assertedNs, peer.lastHeardNs());
            case MANUAL_BY_PARTICIPANT -> Math.max(assertedNs, peer.lastAssertedNs());
            case MANUAL_BY_TOPIC -> assertedNs;
        };
    }

    @Override
    protected boolean isBehind(long timeNs, long nowNs) {
        return admission.intake.drainedNs() < timeNs && nowNs - timeNs < MAX_CATCH_UP_NS;
    }

    @Override
    protected void onLivelinessChanged(boolean isAlive) {
        if (!isAlive) {
            admission.unregisterAll(this);
        }
        admission.statuses.onLivelinessChanged(guid, isAlive ? 1 : -1, isAlive ? -1 : 1);
    }
}
