package dev.gyre.internal.bench.scaling;

import dev.gyre.internal.agent.Preloader;
import dev.gyre.internal.testbed.Commands;
import dev.gyre.internal.testbed.Network;
import dev.gyre.internal.testbed.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.agrona.IoUtil;

/** Writes the {@link Preloader}'s lists from the logs of one {@link Start}. Its argument is their directory. */
public final class PreloadLists {
    private static final Pattern VERIFIED = Pattern.compile(
            "Start class verification for: ((?:dev\\.gyre\\.(?!internal\\.(?:bench|cli|testbed))|org\\.agrona|org\\.jctools)[\\w.$]+)\\n");
    private static final Pattern OF_JDK = Pattern.compile("(\\S+) source: jrt:/java\\.base");

    private PreloadLists() {}

    public static void main(String[] args) throws IOException {
        Path lists = Path.of(args[0]);
        Path logs = Files.createTempDirectory("gyre-classes");
        try (var network = new Network()) {
            Program subscriber = network.start(command(false, logs.resolve("reader")));
            Answers.await(subscriber, 0);
            network.start(command(true, logs.resolve("writer"))).awaitSuccess();
            subscriber.awaitSuccess();

            String writerLog = read(logs.resolve("writer"), Answers.class.getName());
            List<String> writer = find(VERIFIED, writerLog);
            List<String> reader = find(VERIFIED, read(logs.resolve("reader"), "participant.Linger"));
            write(lists.resolve(Preloader.JDK_LIST), find(OF_JDK, writerLog));
            write(
                    lists.resolve(Preloader.PARTICIPANT.list),
                    writer.stream().filter(reader::contains).toList());
            write(lists.resolve(Preloader.WRITER.list), without(writer, reader));
            write(lists.resolve(Preloader.READER.list), without(reader, writer));
        } finally {
            IoUtil.delete(logs.toFile(), true);
        }
    }

    /** With one CPU nothing is preloaded, so the log has only what is needed. */
    private static List<String> command(boolean isSender, Path log) {
        return Commands.java(
                List.of(
                        "-XX:ActiveProcessorCount=1",
                        "-Xlog:class+init,class+load:file=" + log,
                        "-cp",
                        System.getProperty("java.class.path")),
                Starter.class.getName(),
                Route.SHARED_MEMORY + " " + isSender + " false");
    }

    /** From where preloading would start, to where a class is first named. */
    private static String read(Path log, String lastClass) throws IOException {
        String text = Files.readString(log);
        return text.substring(text.indexOf(Preloader.class.getName()), text.indexOf(lastClass));
    }

    private static List<String> find(Pattern name, String log) {
        return name.matcher(log)
                .results()
                .map(found -> found.group(1))
                .distinct()
                .toList();
    }

    private static List<String> without(List<String> names, List<String> others) {
        return names.stream().filter(name -> !others.contains(name)).toList();
    }

    private static void write(Path list, List<String> names) throws IOException {
        Files.write(list, names);
        System.out.println(list.getFileName() + ": " + names.size() + " classes");
    }
}
