package dev.gyre.internal.participant;

import dev.gyre.cdr.dynamic.DynamicType;
import dev.gyre.internal.discovery.TypeInquiries;
import dev.gyre.internal.xtypes.dynamic.GraphType;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** Hands the types that discovery learns to the application, whose code may not run on the discovery agent. */
final class TypeLookups {
    private TypeLookups() {}

    @SuppressWarnings("FutureReturnValueIgnored") // Each outcome reaches the future that is returned.
    static CompletableFuture<DynamicType> relay(CompletableFuture<TypeInquiries.Learnt> inquiry, Executor listeners) {
        var answer = new CompletableFuture<DynamicType>();
        inquiry.whenComplete((type, failure) -> {
            Runnable tell = () -> {
                if (failure != null) {
                    answer.completeExceptionally(failure);
                } else {
                    answer.complete(GraphType.learnt(type.name(), type.graph(), type.dialect()));
                }
            };
            // A participant that is closing has no agent left to hold up, and may have no listeners' thread either.
            if (failure instanceof IllegalStateException || answer.isDone()) {
                tell.run();
            } else {
                listeners.execute(tell);
            }
        });
        answer.whenComplete((_, _) -> inquiry.cancel(false));
        return answer;
    }
}
