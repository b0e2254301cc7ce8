package dev.gyre.ros2;

import dev.gyre.DataWriter;
import dev.gyre.DutyCycle;
import dev.gyre.ParticipantOptions;
import dev.gyre.Qos;
import dev.gyre.WriteResult;
import dev.gyre.ros2.std_msgs.msg.Int64;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;

/** A program that publishes a speed until its JVM exits, and then a stop, written in each of the usual styles. */
final class Motor {
    enum Style {
        SPIN,
        BUSY_SPIN,
        SPIN_ON_ANOTHER_THREAD,
        SPIN_IN_A_POOL,
        LOOP_THAT_ASKS,
        LOOP_THAT_NEVER_ASKS,
        LOOP_WITHOUT_EXECUTOR,
        NEVER_CLOSES,
        OWN_HOOK,
        OWN_HOOK_WHILE_MAIN_CLOSES,
        OWN_HOOK_JOINS_MAIN,
        WORKER_THAT_MAIN_JOINS,
        THREAD_THAT_JOINS_THE_SPIN,
        EXITS_IN_CLEAN_UP,
        EXITS_IN_CALLBACK,
        EXITS_IN_ANOTHER_THREADS_CALLBACK,
        HANGS_IN_CLEAN_UP,
        NEVER_NOTICES
    }

    static final int EXIT_STATUS = 7;
    static final Qos QOS = QosProfiles.DEFAULT;

    private static final Duration PERIOD = Duration.ofMillis(10);

    /** Longer than the time that any thread gets, so that only the wait for ROS's own users covers it. */
    private static final Duration CLEAN_UP = Duration.ofMillis(1200);

    private final Ros ros;
    private final Node node;
    private final DataWriter<Int64, ?> speeds;

    private Motor(Ros ros) {
        this.ros = ros;
        node = ros.node("motor");
        speeds = node.publisher("speed", Int64.TYPE, QOS);
        node.subscription("exit", Int64.TYPE, QosProfiles.LATCHED, (_, _) -> System.exit(EXIT_STATUS));
    }

    /** Takes a style, a domain, its tag, and the exit timeout in milliseconds. */
    public static void main(String[] args) throws InterruptedException {
        Style style = Style.valueOf(args[0]);
        var participant = ParticipantOptions.defaults()
                .localhostOnly(true)
                .domain(Integer.parseInt(args[1]))
                .domainTag(args[2])
                .leaseDuration(Duration.ofMinutes(5))
                .dutyCycle(style == Style.BUSY_SPIN ? DutyCycle.application() : DutyCycle.sleeping());
        new Motor(Ros.open(RosOptions.defaults()
                        .environment(Map.of())
                        .participant(participant)
                        .exitTimeout(Duration.ofMillis(Long.parseLong(args[3])))))
                .run(style);
    }

    private void run(Style style) throws InterruptedException {
        NodeExecutor executor = ros.executor(node);
        Timer driving = node.timer(PERIOD, () -> send(1));
        switch (style) {
            case SPIN, EXITS_IN_CALLBACK -> stopAfter(executor::spin);
            case BUSY_SPIN -> stopAfter(executor::busySpin);
            case SPIN_ON_ANOTHER_THREAD -> stopAfter(Thread.ofVirtual().start(executor::spin)::join);
            case SPIN_IN_A_POOL ->
                Executors.newSingleThreadExecutor().execute(() -> {
                    executor.spin();
                    send(0);
                });
            case LOOP_THAT_ASKS ->
                stopAfter(() -> {
                    while (ros.isRunning()) {
                        executor.spinOnce(Qos.INFINITE);
                    }
                });
            case LOOP_THAT_NEVER_ASKS ->
                stopAfter(() -> {
                    while (true) {
                        executor.spinOnce(Qos.INFINITE);
                    }
                });
            case LOOP_WITHOUT_EXECUTOR ->
                stopAfter(() -> {
                    while (ros.isRunning()) {
                        send(1);
                        Thread.sleep(PERIOD);
                    }
                });
            case NEVER_CLOSES -> {
                executor.spin();
                // Clean-up may go on spinning, and make what it needs.
                driving.close();
                var late = node.publisher("speed", Int64.TYPE, QosProfiles.LATCHED);
                while (!late.waitForMatch(1, Duration.ZERO)) {
                    executor.spinOnce(PERIOD);
                }
                check(late.write(new Int64()));
            }
            case OWN_HOOK -> {
                Runtime.getRuntime().addShutdownHook(new Thread(this::stopSlowly));
                executor.spin();
            }
            case OWN_HOOK_WHILE_MAIN_CLOSES -> {
                Runtime.getRuntime().addShutdownHook(Thread.ofVirtual().unstarted(this::stopSlowly));
                try (ros) {
                    executor.spin();
                }
            }
            case OWN_HOOK_JOINS_MAIN -> {
                Thread main = Thread.currentThread();
                var isStopping = new AtomicBoolean();
                Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                    isStopping.set(true);
                    join(main);
                }));
                stopAfter(() -> {
                    while (!isStopping.get()) {
                        send(1);
                        Thread.sleep(PERIOD);
                    }
                });
            }
            case WORKER_THAT_MAIN_JOINS -> {
                try (ros) {
                    executor.spin();
                    Thread.ofPlatform().start(this::stopSlowly).join();
                }
            }
            case THREAD_THAT_JOINS_THE_SPIN -> {
                Thread spinner = Thread.ofPlatform().start(executor::spin);
                Thread.ofPlatform().start(() -> {
                    join(spinner);
                    stopSlowly();
                });
            }
            case EXITS_IN_CLEAN_UP -> {
                executor.spin();
                send(0);
                System.exit(EXIT_STATUS);
            }
            case EXITS_IN_ANOTHER_THREADS_CALLBACK -> {
                Node other = ros.node("other");
                Thread.ofPlatform().start(executor::spin);
                stopAfter(ros.executor(other)::spin);
            }
            case HANGS_IN_CLEAN_UP -> {
                executor.spin();
                new CountDownLatch(1).await();
            }
            case NEVER_NOTICES -> {
                while (!speeds.isClosed()) {
                    send(1);
                    Thread.sleep(PERIOD);
                }
            }
        }
    }

    private void stopAfter(Work work) throws InterruptedException {
        try (ros) {
            try {
                work.run();
            } finally {
                Thread.sleep(CLEAN_UP);
                send(0);
            }
        }
        Thread.sleep(PERIOD.multipliedBy(5));
        System.out.println("finished");
    }

    private void stopSlowly() {
        pause(CLEAN_UP);
        send(0);
    }

    private static void join(Thread thread) {
        try {
            thread.join();
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    private void send(long speed) {
        var message = new Int64();
        message.data = speed;
        check(speeds.write(message));
    }

    private static void check(WriteResult result) {
        if (result != WriteResult.WRITTEN) {
            throw new IllegalStateException("The write ended with " + result);
        }
    }

    private static void pause(Duration time) {
        try {
            Thread.sleep(time);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    private interface Work {
        void run() throws InterruptedException;
    }
}
