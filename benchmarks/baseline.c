/* The baseline: Banker, Player and Tie counts by plain nested loops, one shoe at a time.
 * Reads ten counts a line (tens first), prints each shoe's counts, and then the seconds taken. */
#include <stdint.h>
#include <stdio.h>
#include <time.h>

enum { MAX_SHOES = 100000 };
static int64_t shoes[MAX_SHOES][10], results[MAX_SHOES][3];

static int banker_draws(int total, int third) {
    if (third < 0) return total <= 5;
    return total <= 2 || (total == 3 && third != 8) || (total == 4 && third >= 2 && third <= 7)
        || (total == 5 && third >= 4 && third <= 7) || (total == 6 && third >= 6 && third <= 7);
}

static void settle(int64_t *result, int player, int banker, int64_t ways) {
    result[banker > player ? 0 : player > banker ? 1 : 2] += ways;
}

static void count(int64_t *n, int64_t *result) {
    int64_t cards = 0;
    for (int v = 0; v < 10; v++) cards += n[v];
    for (int a = 0; a < 10; a++) {
        int64_t wa = n[a]--;
        for (int b = 0; b < 10; b++) {
            int64_t wb = wa * n[b]--;
            for (int c = 0; c < 10; c++) {
                int64_t wc = wb * n[c]--;
                for (int d = 0; d < 10; d++) {
                    int64_t ways = wc * n[d]--;
                    int player = (a + c) % 10, banker = (b + d) % 10;
                    if (player >= 8 || banker >= 8 || (player > 5 && !banker_draws(banker, -1))) {
                        settle(result, player, banker, ways * (cards - 4) * (cards - 5));
                    } else if (player > 5) {
                        for (int f = 0; f < 10; f++)
                            settle(result, player, (banker + f) % 10, ways * n[f] * (cards - 5));
                    } else {
                        for (int e = 0; e < 10; e++) {
                            int64_t we = ways * n[e]--;
                            if (banker_draws(banker, e)) {
                                for (int f = 0; f < 10; f++)
                                    settle(result, (player + e) % 10, (banker + f) % 10, we * n[f]);
                            } else {
                                settle(result, (player + e) % 10, banker, we * (cards - 5));
                            }
                            n[e]++;
                        }
                    }
                    n[d]++;
                }
                n[c]++;
            }
            n[b]++;
        }
        n[a]++;
    }
}

int main(void) {
    int read = 0;
    long long number;
    while (read < MAX_SHOES * 10 && scanf("%lld", &number) == 1) {
        shoes[read / 10][read % 10] = number;
        read++;
    }
    clock_t start = clock();
    for (int i = 0; i < read / 10; i++) count(shoes[i], results[i]);
    double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
    for (int i = 0; i < read / 10; i++)
        printf("%lld %lld %lld\n", (long long)results[i][0], (long long)results[i][1],
               (long long)results[i][2]);
    printf("%f\n", seconds);
    return 0;
}
