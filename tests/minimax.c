/* A plain minimax for endings, quick enough for millions. It shares nothing with the search.
 *
 * A card is 16 times its suit plus its rank, the strongest 0. Trump, if any, is suit 0.
 */
#include <stdint.h>

typedef uint64_t Cards;

typedef struct {
    int card_points[5], trick_points, counting_ranks;
    int must_win, beat_partner, must_undertrump, undertrump_ban, seven_rule, obligada;
    int second_hand_counts, has_trump;
} Rules;

typedef struct {
    int leader, size, barred_suits;
    int lead, best, holder, points;
} Trick;

enum { SLOTS = 1 << 18, TRUMPS = 0xFFF };

static Rules rules;
static Cards hands[4];
static uint64_t question;
static struct { uint64_t key, question; int value; } known[SLOTS];

static Cards only(int card) { return (Cards)1 << card; }
static Cards suit_of(int card) { return (Cards)0xFFF << card / 16 * 16; }
static Cards narrowed(Cards legal, Cards allowed) { return legal & allowed ? legal & allowed : legal; }

static int beats(int card, int best) {
    return card / 16 == best / 16 ? card < best : rules.has_trump && card < 16;
}

static Cards legal_cards(Trick trick, int seat) {
    Cards hand = hands[seat], winners = 0, lowest = 0, counting = 0, sevens = 0;
    if (trick.size == 0) return hand;
    for (Cards cards = hand; cards; cards &= cards - 1) {
        int card = __builtin_ctzll(cards), is_trump = rules.has_trump && card < 16;
        if (beats(card, trick.best)) winners |= only(card);
        if ((hand & suit_of(card)) >> card == 1) lowest |= only(card);
        if (card % 16 < rules.counting_ranks) counting |= only(card);
        if (card % 16 == 0 && trick.barred_suits >> card / 16 & 1 && !is_trump) sevens |= only(card);
    }
    int follows = (hand & suit_of(trick.lead)) != 0, partner_holds = trick.holder == (seat ^ 2);
    int is_trumped = rules.has_trump && trick.best < 16 && trick.lead >= 16;
    int trump_holds = rules.has_trump && trick.best < 16;
    int may_count = partner_holds || (trick.size == 1 && (!follows || rules.second_hand_counts));
    Cards legal = narrowed(hand, suit_of(trick.lead));
    if (rules.must_win && (!partner_holds || rules.beat_partner)) legal = narrowed(legal, winners);
    if (rules.must_undertrump && !follows && !partner_holds && trump_holds && !winners)
        legal = narrowed(legal, TRUMPS);
    if (rules.undertrump_ban && !follows && is_trumped) legal = narrowed(legal, ~(Cards)TRUMPS | winners);
    if (rules.seven_rule && !follows) legal = narrowed(legal, ~sevens);
    if (rules.obligada) legal = narrowed(legal, winners | lowest | (may_count ? counting : 0));
    return legal;
}

static Trick with_card(Trick trick, int card) {
    int seat = (trick.leader + trick.size) % 4;
    if (trick.size == 0) trick.lead = card;
    if (trick.size == 0 || beats(card, trick.best)) trick.best = card, trick.holder = seat;
    trick.points += card % 16 < 5 ? rules.card_points[card % 16] : 0;
    trick.size++;
    return trick;
}

static int from_lead(int leader, int barred_suits);

/* What seats 0 and 2 take, this trick included. */
static int from_turn(Trick trick) {
    if (trick.size == 4) {
        int points = trick.holder % 2 ? 0 : trick.points + rules.trick_points;
        return points + from_lead(trick.holder, trick.barred_suits & ~(1 << trick.lead / 16));
    }
    int seat = (trick.leader + trick.size) % 4, best = -1;
    for (Cards cards = legal_cards(trick, seat); cards; cards &= cards - 1) {
        int card = __builtin_ctzll(cards);
        hands[seat] ^= only(card);
        int value = from_turn(with_card(trick, card));
        hands[seat] ^= only(card);
        if (best < 0 || (seat % 2 ? value < best : value > best)) best = value;
    }
    return best;
}

static int from_lead(int leader, int barred_suits) {
    if (!hands[0]) return 0;
    uint64_t key = hands[0] | hands[1] | hands[2] | hands[3] | leader << 12 | (Cards)barred_suits << 28;
    int slot = key * 0x9E3779B97F4A7C15ULL >> 46;
    if (known[slot].key == key && known[slot].question == question) return known[slot].value;
    int value = from_turn((Trick){.leader = leader, .barred_suits = barred_suits});
    known[slot].key = key, known[slot].question = question, known[slot].value = value;
    return value;
}

/* Seat 0 has led. By card that is legal after those `played`: what seats 0 and 2 take. */
Cards card_values(
    const Rules *given, const Cards *dealt, const int *played, int size, int barred_suits, int *values
) {
    Trick trick = {.barred_suits = barred_suits};
    rules = *given;
    question++;
    for (int seat = 0; seat < 4; seat++) hands[seat] = dealt[seat];
    for (int seat = 0; seat < size; seat++) {
        hands[seat] ^= only(played[seat]);
        trick = with_card(trick, played[seat]);
    }
    Cards legal = legal_cards(trick, size);
    for (Cards cards = values ? legal : 0; cards; cards &= cards - 1) {
        int card = __builtin_ctzll(cards);
        hands[size] ^= only(card);
        values[card] = from_turn(with_card(trick, card));
        hands[size] ^= only(card);
    }
    return legal;
}
