package dev.gyre.internal.bench.report;

import dev.gyre.internal.bench.rivals.Driver;
import dev.gyre.internal.testbed.Commands;
import dev.gyre.internal.testbed.Program;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Makes the commands of the programs that run turns, and compiles those that are native. */
final class Drivers {
    enum Kind {
        GYRE,
        BARE_JAVA,
        AERON,
        SOCKETS,
        FUTEX,
        CYCLONE,
        CYCLONE_ICEORYX,
        FAST_DDS
    }

    /** What Gyre has by default: unicast data, datagrams as large as loopback takes, and large buffers. */
    static final String CYCLONE_CONFIGURATION = """
            <General>
              <AllowMulticast>spdp</AllowMulticast>
              <MaxMessageSize>65500B</MaxMessageSize>
              <FragmentSize>64000B</FragmentSize>
            </General>
            <Internal>
              <SocketReceiveBufferSize max="8MiB"/>
              <Watermarks><WhcHigh>4MiB</WhcHigh></Watermarks>
            </Internal>""";

    /** It outlasts the time for which a pair is stopped. */
    private static final String CYCLONE_LEASE = "<Discovery><LeaseDuration>3600s</LeaseDuration></Discovery>";

    private static final String ICEORYX = "<SharedMemory><Enable>true</Enable></SharedMemory>";

    private static final String CLASS_PATH = System.getProperty("java.class.path");
    /** The class path starts with this module's jar, beside which the build puts Aeron's. */
    private static final Path BUILD_DIRECTORY = Path.of(CLASS_PATH.split(File.pathSeparator, 2)[0])
            .toAbsolutePath()
            .resolveSibling(".")
            .normalize();

    private static final Path NATIVE_DIRECTORY = BUILD_DIRECTORY.resolve("drivers");
    private static final List<String> SHARED_SOURCES = List.of("driver.hpp", "imu.hpp", "types.idl");

    private Drivers() {}

    /** All but the driver's arguments. Only Gyre's JVMs get the options. */
    static List<String> command(Kind kind, String device, List<String> jvmOptions) {
        return switch (kind) {
            case GYRE ->
                Commands.java(
                        Stream.concat(jvmOptions.stream(), Stream.of("-cp", CLASS_PATH))
                                .toList(),
                        Driver.class.getName(),
                        "");
            case BARE_JAVA -> Commands.java(Driver.class.getName(), "");
            // First, so that Aeron gets the Agrona that it was built with.
            case AERON ->
                Commands.java(
                        List.of("-cp", BUILD_DIRECTORY.resolve("aeron-all.jar") + File.pathSeparator + CLASS_PATH),
                        Driver.class.getName(),
                        "");
            case SOCKETS -> List.of(compiled("sockets", "", ""));
            case FUTEX -> List.of(compiled("futex", "", ""));
            case CYCLONE -> cyclone(device, "");
            case CYCLONE_ICEORYX -> cyclone(device, ICEORYX);
            case FAST_DDS -> List.of(compiled("fastdds", "", "-lfastrtps -lfastcdr"));
        };
    }

    private static List<String> cyclone(String device, String moreConfiguration) {
        return List.of(
                "env",
                "CYCLONEDDS_URI=<General><Interfaces><NetworkInterface name='" + device
                        + "' multicast='true'/></Interfaces></General>" + CYCLONE_LEASE + CYCLONE_CONFIGURATION
                        + moreConfiguration,
                compiled("cyclone", "idlc types.idl &&", "-x c types.c -lddsc"));
    }

    private static String compiled(String name, String preparation, String inputs) {
        Path directory = NATIVE_DIRECTORY.resolve(name);
        Path program = directory.resolve(name);
        try {
            Files.createDirectories(directory);
            for (String source : Commands.withWords(SHARED_SOURCES, name + ".cpp")) {
                byte[] text = resource(source);
                Path copy = directory.resolve(source);
                if (!Files.exists(copy) || !Arrays.equals(text, Files.readAllBytes(copy))) {
                    Files.deleteIfExists(program);
                    Files.write(copy, text);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (!Files.exists(program)) {
            String script = "cd \"$1\" && " + preparation + " g++ -O3 -march=native -pthread $2.cpp $3 -o $2";
            try (Program compiler = Program.start(List.of("sh", "-c", script, "sh", directory + "", name, inputs))) {
                compiler.patience(Duration.ofMinutes(5)).awaitSuccess();
            }
        }
        return program.toString();
    }

    private static byte[] resource(String name) throws IOException {
        try (InputStream in = Objects.requireNonNull(Driver.class.getResourceAsStream(name))) {
            return in.readAllBytes();
        }
    }
}
