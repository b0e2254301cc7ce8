package dev.gyre.fuzz;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** What Jazzer calls. Its arguments are a target's name, and the directory in which to put the first inputs. */
public final class Fuzz {
    private static Target target;

    private Fuzz() {}

    public static void fuzzerInitialize(String[] args) throws Exception {
        target = Targets.valueOf(args[0].toUpperCase(Locale.ROOT)).open();
        List<byte[]> seeds = target.seeds();
        for (int i = 0; i < seeds.size(); i++) {
            Files.write(Path.of(args[1], "seed-" + i), seeds.get(i));
        }
    }

    public static void fuzzerTestOneInput(byte[] input) throws Exception {
        target.run(input);
    }

    public static void fuzzerTearDown() throws Exception {
        target.close();
    }
}
