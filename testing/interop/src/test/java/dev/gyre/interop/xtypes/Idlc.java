package dev.gyre.interop.xtypes;

import dev.gyre.internal.xtypes.TypeObject;
import dev.gyre.interop.PeerBuild;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** What Cyclone DDS's compiler says of the topic types of one IDL file, by their names in C. */
final class Idlc {
    /** Another may be named, if it has the standard dialect. */
    static final String COMMAND = System.getProperty("gyre.idlc", "idlc");

    private static final Pattern MACRO = Pattern.compile("#define TYPE_(INFO|MAP)_CDR_(?!SZ_)(\\w+) [^{]*\\{([^}]*)}");

    final Map<String, byte[]> information = new LinkedHashMap<>();

    private final Map<String, byte[]> mappings = new LinkedHashMap<>();

    Idlc(Path idl) throws IOException {
        String name = idl.getFileName().toString().replace(".idl", "");
        Path build = PeerBuild.run("idlc-" + name, COMMAND + " -f case-sensitive '" + idl.toAbsolutePath() + "'");
        MACRO.matcher(Files.readString(build.resolve(name + ".c"))).results().forEach(macro -> {
            byte[] bytes = HexFormat.of().parseHex(macro.group(3).replaceAll("0x|[\\s,\\\\]", ""));
            (macro.group(1).equals("INFO") ? information : mappings).put(macro.group(2), bytes);
        });
    }

    static String nameInC(String scoped) {
        return scoped.replace("::", "_");
    }

    /** A type's mapping begins with a sequence of its minimal objects, and one of its complete objects. */
    List<TypeObject> objects(String name) {
        byte[] mapping = mappings.get(name);
        int minimalLength =
                ByteBuffer.wrap(mapping).order(ByteOrder.LITTLE_ENDIAN).getInt();
        int complete = Integer.BYTES + Math.ceilDiv(minimalLength, Integer.BYTES) * Integer.BYTES;
        List<TypeObject> objects = new ArrayList<>(TypeObject.readAll(mapping));
        objects.addAll(TypeObject.readAll(Arrays.copyOfRange(mapping, complete, mapping.length)));
        return objects;
    }
}
