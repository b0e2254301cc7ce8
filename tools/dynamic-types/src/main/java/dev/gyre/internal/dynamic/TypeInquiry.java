package dev.gyre.internal.dynamic;

import dev.gyre.EndpointData;
import dev.gyre.Participant;
import dev.gyre.cdr.dynamic.DynamicType;
import dev.gyre.internal.cdr.Vendor;
import dev.gyre.internal.cdr.WireType;
import dev.gyre.internal.discovery.AnnouncedTypes;
import dev.gyre.internal.observer.RawType;
import dev.gyre.internal.ros2.lookup.DescriptionClient;
import dev.gyre.internal.ros2.lookup.DescriptionInquiry;
import dev.gyre.internal.ros2.types.PeerDescription;
import dev.gyre.internal.ros2.types.TypeDescriptions;
import dev.gyre.internal.xtypes.InvalidTypeException;
import dev.gyre.internal.xtypes.TypeDescriptor;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Works out which definition one endpoint has. It never waits: {@link #poll} moves it on. */
final class TypeInquiry {
    final EndpointData endpoint;

    private final Optional<KnownType> local;
    private final LearntTypes learnt;
    private final Vendor vendor;
    private @Nullable DescriptionInquiry described;
    private @Nullable CompletableFuture<DynamicType> lookup;
    private @Nullable PeerType answer;

    /** The {@code local} type is the one that has the endpoint's type's name. */
    TypeInquiry(EndpointData endpoint, Optional<KnownType> local, LearntTypes learnt, Vendor vendor) {
        this.endpoint = endpoint;
        this.local = local;
        this.learnt = learnt;
        this.vendor = vendor;
    }

    /** Asks the endpoint's participant, unless what it announces shows that the definition is at hand. */
    void start(Participant participant, DescriptionClient client, boolean needsDefaults) {
        Optional<String> hash = TypeDescriptions.hashOf(endpoint);
        Optional<KnownType> known = (hash.isPresent()
                        ? local.filter(type -> type.hash().isPresent()).flatMap(type -> type.announcedAs(hash))
                        : local.filter(this::isAnnounced))
                .or(() -> learnt.find(endpoint));
        if (known.isPresent()) {
            answer = found(known.get());
        } else if (hash.isPresent()) {
            described = new DescriptionInquiry(client, endpoint, hash.get(), needsDefaults);
        } else if (AnnouncedTypes.identifiers(endpoint).isPresent()) {
            lookup = participant.lookUpType(endpoint);
        } else {
            answer = byName(true, "it announces no type information", true);
        }
    }

    /** The final answer, if there is one by now. */
    Optional<PeerType> poll() {
        if (answer == null && described != null && described.poll()) {
            answer = fromDescription(described, true);
        } else if (answer == null && lookup != null && lookup.isDone()) {
            answer = fromLookup(lookup);
        }
        return Optional.ofNullable(answer);
    }

    /** What to go on with while the endpoint has not answered. */
    PeerType meanwhile() {
        return described != null
                ? fromDescription(described, false)
                : byName(!AnnouncedTypes.isComparable(endpoint), "its participant has not answered", false);
    }

    /** Whether all that is missing is a lookup that is certain to be answered. */
    boolean isSureOfAnswer() {
        return AnnouncedTypes.isGyres(endpoint) && (described == null || described.awaitsLookup());
    }

    void end() {
        if (described != null) {
            described.end();
        }
        if (lookup != null) {
            lookup.cancel(false);
        }
    }

    private boolean isAnnounced(KnownType type) {
        TypeDescriptor descriptor = WireType.of(type.type()).descriptor();
        return descriptor != null && AnnouncedTypes.has(endpoint, descriptor);
    }

    private PeerType fromDescription(DescriptionInquiry inquiry, boolean isFinal) {
        Optional<PeerDescription> description = inquiry.description();
        if (description.isEmpty()) {
            return byName(local.flatMap(KnownType::hash).isEmpty(), inquiry.failure(), isFinal);
        }
        PeerType type = learn(inquiry.lookedUp(), () -> ofRos(description.get(), inquiry.lookedUp()));
        return type.definition().isEmpty() || inquiry.hasDefaults()
                ? type
                : new PeerType(
                        type.definition(), PeerType.Gap.DEFAULTS, inquiry.failure(), Optional.empty(), true, vendor);
    }

    private PeerType fromLookup(CompletableFuture<DynamicType> done) {
        if (done.state() != Future.State.SUCCESS) {
            String message =
                    done.isCancelled() ? "" : String.valueOf(done.exceptionNow().getMessage());
            return byName(!AnnouncedTypes.isComparable(endpoint), message.replaceFirst("^.*?, because ", ""), true);
        }
        DynamicType type = done.resultNow();
        return learn(
                Optional.of(type),
                () -> PeerDescription.of(type)
                        .map(description -> ofRos(description, Optional.of(type)))
                        .orElseGet(() -> ForeignTypes.of(type)));
    }

    /** A description has no keys. */
    private KnownType ofRos(PeerDescription description, Optional<DynamicType> lookedUp) {
        KnownType known = ForeignTypes.of(description);
        return lookedUp.filter(_ -> RawType.of(endpoint).isKeyed())
                .map(keyed -> new KnownType(
                        known.name(), TreeType.of(keyed), known.encoding(), known.definition(), Optional.empty()))
                .orElse(known);
    }

    private PeerType learn(Optional<DynamicType> lookedUp, Supplier<KnownType> making) {
        try {
            return found(learnt.add(endpoint, making));
        } catch (InvalidTypeException e) {
            return new PeerType(
                    Optional.empty(), PeerType.Gap.DEFINITION, String.valueOf(e.getMessage()), lookedUp, true, vendor);
        }
    }

    private PeerType found(KnownType type) {
        return new PeerType(Optional.of(type), PeerType.Gap.NONE, "", Optional.empty(), true, vendor);
    }

    /** The local type would show wrong values if the announcement says that the endpoint's is another. */
    private PeerType byName(boolean mayBeLocal, String failure, boolean isFinal) {
        return new PeerType(
                local.filter(_ -> mayBeLocal), PeerType.Gap.DEFINITION, failure, Optional.empty(), isFinal, vendor);
    }
}
