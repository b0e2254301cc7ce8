package dev.gyre.internal.xtypes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.fuzz.Target;
import dev.gyre.internal.cdr.WireType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The readers of type information, and of TypeLookup's requests and replies. Each may only accept or refuse. */
public final class TypeLookupTarget implements Target {
    private static final TypeLookup.RequestId ID = new TypeLookup.RequestId("01".repeat(16), 7);

    private final TypeDescriptor type = WireType.of(constructs.Everything.TYPE).descriptor();
    private final TypeGraph graph = type.graph(TypeDialect.STANDARD);

    @Override
    public List<byte[]> seeds() {
        List<byte[]> seeds = new ArrayList<>();
        seeds.add(Target.input(0, type.briefInformation()));
        seeds.add(Target.input(0, WireType.of(keys.Nested.TYPE).descriptor().information(TypeDialect.CYCLONE_0_10)));
        List<TypeIdentifier> wanted = List.of(graph.identifier(), new TypeIdentifier(false, "ab".repeat(14), 3, 2));
        for (boolean wantsDependencies : List.of(false, true)) {
            var request = new TypeLookup.Request(ID, "server", wantsDependencies, wanted);
            seeds.add(Target.input(2, request.encode()));
            seeds.add(Target.input(3, request.reply(graph.objects())));
        }
        return seeds;
    }

    @Override
    public boolean run(byte[] input) {
        if (input.length == 0) {
            return false;
        }
        byte[] message = Arrays.copyOfRange(input, 1, input.length);
        try {
            switch (input[0] & 3) {
                case 0, 1 -> TypeInformation.read(message, (input[0] & 1) != 0).best();
                case 2 -> request(TypeLookup.readRequest(message));
                default -> reply(TypeLookup.readReply(message));
            }
            return true;
        } catch (InvalidTypeException refused) {
            return false;
        }
    }

    private void request(TypeLookup.Request request) {
        assertThat(TypeLookup.readRequest(request.encode()).types()).isEqualTo(request.types());
        assertThat(TypeLookup.readReply(request.reply(graph.objects())))
                .hasSize(request.wantsDependencies() ? 0 : graph.objects().size());
    }

    /** Whatever has the right hashes is the right type. */
    private void reply(List<TypeObject> objects) {
        var collector = new TypeCollector(graph.identifier());
        if (collector.offer(TypeObject.byIdentifier(objects))) {
            assertThat(IdlPrinter.print(collector.finish())).isEqualTo(IdlPrinter.print(graph));
        }
    }
}
