package dev.gyre.internal.agent;

import dev.gyre.DutyCycle;
import dev.gyre.Guid;
import dev.gyre.GyreException;
import dev.gyre.Multicast;
import dev.gyre.ParticipantOptions;
import dev.gyre.UdpTransport;
import dev.gyre.internal.discovery.Network;
import dev.gyre.internal.linux.Entropy;
import dev.gyre.internal.linux.Scheduling;
import dev.gyre.internal.metrics.Counters;
import dev.gyre.internal.metrics.MetricsFile;
import dev.gyre.internal.net.Attachment;
import dev.gyre.internal.net.NetworkWatcher;
import dev.gyre.internal.net.Site;
import dev.gyre.internal.net.Sockets;
import dev.gyre.internal.runtime.Awaitable;
import dev.gyre.internal.runtime.Clock;
import dev.gyre.internal.runtime.Task;
import dev.gyre.internal.runtime.Wakeups;
import dev.gyre.internal.shm.file.OwnMetrics;
import dev.gyre.internal.shm.file.SharedDirectory;
import dev.gyre.internal.shm.file.WakeupFile;
import dev.gyre.internal.shm.ring.SharedMemory;
import dev.gyre.internal.shm.ring.SharingOffer;
import dev.gyre.internal.transport.Transport;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.agrona.CloseHelper;
import org.agrona.UnsafeApi;
import org.jspecify.annotations.Nullable;

/** The real surroundings: the kernel's sockets and clock, and threads. */
public final class SystemHost implements Host {
    /** On a single CPU, spinning would only keep the thread that it has just woken waiting. */
    private static final long SPIN_AFTER_WORK_NS = Runtime.getRuntime().availableProcessors() > 1 ? 20_000 : 0;

    /** Low enough to yield to the application, and not so low that it starves and leases run out. */
    private static final int DISCOVERY_NICE = 5;

    /** The application waits for a new participant's discovery, which a cold JVM's compilers would crowd out. */
    private static final long ORDINARY_START_NS = 1_000_000_000;

    private final SystemClock clock = new SystemClock();
    private final List<AgentThread> threads = new ArrayList<>();
    private final Failure failure = new Failure();
    private final Waiting waiting;
    private final Pinning pinning;
    private final boolean isSecluded;
    private final boolean isTransportAutomatic;
    private final Guid guid;
    private final DutyCycle dutyCycle;
    private final SharedMemory sharedMemory;
    private final @Nullable WakeupFile wakeupFile;
    private final Sockets sockets;
    private final MetricsFile metricsFile;
    private final Attachment attachment;
    private final Site site;
    private @Nullable ApplicationDriver driver;
    private @Nullable AgentStandby standby;
    private @Nullable VirtualWaiters virtualWaiters;
    private @Nullable Counters errors;
    private @Nullable ListenerThread listeners;
    private @Nullable NetworkWatcher watcher;

    private SystemHost(ParticipantOptions options, boolean isSecluded) {
        // The first two bytes of a prefix are the vendor id, section 9.3.1.5, and Gyre's is zero.
        guid = new Guid(Entropy.nextLong() >>> Short.SIZE, Entropy.nextLong()).participant();
        dutyCycle = options.dutyCycle();
        this.isSecluded = isSecluded;
        isTransportAutomatic = options.transport() == UdpTransport.AUTO;
        pinning = new Pinning(dutyCycle);
        sharedMemory = SharedDirectory.open(options);
        attachment = new Attachment(options, isSecluded);
        sockets = attachment.sockets;
        WakeupFile created = null;
        try {
            SharingOffer offer = sharedMemory.offer();
            if (!offer.equals(SharingOffer.TURNED_OFF) && !offer.equals(SharingOffer.UNAVAILABLE)) {
                created = WakeupFile.create(options, guid).orElse(null);
            }
            wakeupFile = created;
            waiting = new Waiting(failure, created);
            site = new Site(options, attachment, offer);
            metricsFile = isSecluded
                    ? MetricsFile.PRIVATE
                    : OwnMetrics.open(
                            options, guid, sockets.kind(), attachment.network().dataPort());
        } catch (RuntimeException | Error e) {
            CloseHelper.closeAll(sockets, created);
            throw e;
        }
    }

    public static SystemHost open(ParticipantOptions options) {
        if (!Object.class.getModule().isExported("jdk.internal.misc", UnsafeApi.class.getModule())) {
            throw new GyreException("Gyre needs the JVM options --add-opens java.base/jdk.internal.misc=ALL-UNNAMED"
                    + " --enable-native-access=ALL-UNNAMED: add them to the java command");
        }
        Preloader.PARTICIPANT.start();
        return new SystemHost(options, false);
    }

    /** One that neither other participants nor {@code gyre top} see. It meets only those that name it, or that it names. */
    public static SystemHost openSecluded(ParticipantOptions options, List<String> peers) {
        return new SystemHost(
                options.localhostOnly(true)
                        .interfaces(List.of())
                        .excludedInterfaces(List.of())
                        .multicast(Multicast.NONE)
                        .peers(peers),
                true);
    }

    @Override
    public Guid guid() {
        return guid;
    }

    @Override
    public Clock clock() {
        return clock;
    }

    @Override
    public Network network() {
        return attachment.network();
    }

    @Override
    public SharedMemory sharedMemory() {
        return sharedMemory;
    }

    @Override
    public Wakeups wakeups() {
        return wakeupFile == null ? Wakeups.NONE : wakeupFile;
    }

    @Override
    public MetricsFile metricsFile() {
        return metricsFile;
    }

    @Override
    public Optional<Site> site() {
        return Optional.of(site);
    }

    @Override
    public boolean isSecluded() {
        return isSecluded;
    }

    @Override
    public UdpTransport transportKind() {
        return sockets.kind();
    }

    @Override
    public Transport dataTransport() {
        return sockets.data();
    }

    @Override
    public Transport discoveryTransport() {
        return sockets.discovery();
    }

    @Override
    public void start(ProtocolAgent data, ProtocolAgent discovery, Consumer<Network> onNetworkChanged) {
        errors = discovery.counters();
        if (isTransportAutomatic && dutyCycle.mode() != DutyCycle.Mode.SLEEPING) {
            data.useReadiness();
        }
        RunnerFutex futex =
                isTransportAutomatic && wakeupFile != null ? new RunnerFutex(sockets.data(), wakeupFile) : null;
        if (dutyCycle.mode() == DutyCycle.Mode.APPLICATION) {
            driver = new ApplicationDriver(data, null, futex, pinning, waiting, failure);
            virtualWaiters = new VirtualWaiters(data, driver, waiting, failure);
        } else {
            AgentStandby shared = openStandby(data);
            long spinNs = dutyCycle.mode() == DutyCycle.Mode.SPINNING ? AgentThread.SPIN_FOR_EVER : SPIN_AFTER_WORK_NS;
            threads.add(AgentThread.start(data, shared, spinNs, failure, () -> {
                Scheduling.ordinary();
                pinning.adopt();
            }));
            standby = shared;
            driver = shared == null ? null : new ApplicationDriver(data, shared, futex, pinning, waiting, failure);
        }
        discovery.core().scheduler().wake(clock);
        discovery.core().scheduler().wake(new Demotion(clock.nowNs() + ORDINARY_START_NS));
        threads.add(AgentThread.start(discovery, null, 0, failure, Scheduling::ordinary));
        if (!attachment.keepsToLoopback) {
            watcher = new NetworkWatcher(
                    attachment, onNetworkChanged, discovery.counters(), () -> Scheduling.background(DISCOVERY_NICE));
            watcher.start();
        }
    }

    @Override
    public int poll() {
        return applicationDriver().poll();
    }

    @Override
    public void adoptDutyCycle() {
        applicationDriver();
        pinning.adopt();
    }

    @Override
    public Failure failure() {
        return failure;
    }

    @Override
    public boolean await(Awaitable awaited, BooleanSupplier condition, long timeoutNs) {
        if (driver != null && standby == null && timeoutNs > 0) {
            driver.runIfDue();
        }
        if (driver != null && !Thread.currentThread().isVirtual()) {
            return driver.await(awaited, condition, timeoutNs);
        }
        return virtualWaiters == null
                ? waiting.await(awaited, condition, timeoutNs)
                : virtualWaiters.await(awaited, condition, timeoutNs);
    }

    /** Its thread is started by the caller, and so does not inherit discovery's nice value. */
    @Override
    public Executor listeners() {
        if (listeners == null) {
            var started = new ListenerThread(Objects.requireNonNull(errors));
            started.start();
            listeners = started;
        }
        return listeners;
    }

    @Override
    public void stop() {
        if (watcher != null) {
            watcher.stop();
        }
        threads.forEach(AgentThread::requestStop);
        if (virtualWaiters != null) {
            virtualWaiters.stop();
        }
        if (driver != null) {
            driver.stop();
        }
        if (standby != null) {
            standby.stop();
        }
        threads.forEach(AgentThread::join);
    }

    @Override
    public void close() {
        if (listeners != null) {
            listeners.stop();
        }
        sockets.close();
        CloseHelper.close(wakeupFile);
        metricsFile.close();
    }

    /** An agent that spins, or has a CPU or a priority, was given those to run its cycles with. */
    private @Nullable AgentStandby openStandby(ProtocolAgent data) {
        if (dutyCycle.mode() != DutyCycle.Mode.SLEEPING || pinning.isAsked()) {
            return null;
        }
        try {
            return sockets.data()
                    .openStandby()
                    .map(place -> new AgentStandby(data, place, failure))
                    .orElse(null);
        } catch (UncheckedIOException e) {
            throw new GyreException(String.valueOf(e.getMessage()), e);
        }
    }

    private ApplicationDriver applicationDriver() {
        if (driver == null || standby != null) {
            throw new IllegalStateException(
                    "This participant has its own thread: poll() and adoptDutyCycle() are for DutyCycle.application()");
        }
        return driver;
    }

    /** Lowers the priority of the agent that runs it, from some time on. */
    private static final class Demotion extends Task {
        private final long dueNs;

        Demotion(long dueNs) {
            this.dueNs = dueNs;
        }

        @Override
        protected long run(long nowNs) {
            if (nowNs < dueNs) {
                return dueNs;
            }
            Scheduling.background(DISCOVERY_NICE);
            return NEVER;
        }
    }
}
