package dev.gyre.fuzz;

import dev.gyre.internal.discovery.ParametersTarget;
import dev.gyre.internal.dynamic.CdrTarget;
import dev.gyre.internal.dynamic.DescriptionTarget;
import dev.gyre.internal.dynamic.FilterTarget;
import dev.gyre.internal.recorder.BagYamlTarget;
import dev.gyre.internal.recorder.mcap.McapTarget;
import dev.gyre.internal.xtypes.TypeLookupTarget;
import dev.gyre.internal.xtypes.TypeObjectsTarget;
import java.io.IOException;

enum Targets {
    DATAGRAMS,
    PARAMETERS,
    CDR,
    SOURCES,
    FILTERS,
    MCAP,
    YAML,
    TYPES,
    LOOKUPS,
    DESCRIPTIONS;

    Target open() throws IOException {
        return switch (this) {
            case DATAGRAMS -> new DatagramsTarget();
            case PARAMETERS -> new ParametersTarget();
            case CDR -> new CdrTarget();
            case SOURCES -> new SourcesTarget();
            case FILTERS -> new FilterTarget();
            case MCAP -> new McapTarget();
            case YAML -> new BagYamlTarget();
            case TYPES -> new TypeObjectsTarget();
            case LOOKUPS -> new TypeLookupTarget();
            case DESCRIPTIONS -> new DescriptionTarget();
        };
    }
}
