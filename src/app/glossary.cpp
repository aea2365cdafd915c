#include "app/glossary.h"

#include "engine/text.h"

#include <array>

namespace kanbanflow {

std::span<const Term> glossary() {
    static constexpr auto terms = std::to_array<Term>({
        {sayLater("tray"),
         sayLater("Carries one product from the producer to the consumer, and comes back empty. "
                  "With no empty tray, the producer must wait.")},
        {sayLater("card"),
         sayLater("The yellow number on a tray, by which you can follow it "
                  "round. The blue one is the item's. Kanban is Japanese for such a card.")},
        {sayLater("WIP"), sayLater("Work in progress: the number of trays. With WIP 6 there are "
                                   "never more than six products, so nothing piles up.")},
        {sayLater("maxForks"),
         sayLater(
             "How many workers a node has. Each is called a fork, and does one job at a time.")},
        {sayLater("node"),
         sayLater("One step of the work, drawn as a box. A link joins two nodes.")},
        {sayLater("item"),
         sayLater("One piece of work, such as an order. What a node makes for it is a product.")},
        {sayLater("throughput"), sayLater("How many items are finished in a second.")},
        {sayLater("lead time"),
         sayLater("How long one item takes from start to finish, waiting included.")},
        {sayLater("in flight"), sayLater("Started, and not finished yet.")},
        {sayLater("variability"),
         sayLater("How much job times differ: 0 for not at all, 1 for widely. Files call it cv.")},
    });
    return terms;
}

} // namespace kanbanflow
