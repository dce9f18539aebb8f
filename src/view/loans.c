#include "view/view.h"

static void discard(const frame *f, layer *blend) { cell_release(&f->store->heap, &blend->samples); }

static bool has_choice(const loans *l, const store *s) {
    const object *director = store_get(s, l->director);
    return director && director->stepped + 1 >= s->frame && store_get(s, l->choice);
}

void view_direct(view *v, const frame *f, vtg_id director, vtg_id choice, layer blend) {
    loans *l = &v->loans;
    l->director = director;
    l->choice = choice;
    l->choice_waits = l->count > 0;
    if (l->count)
        discard(f, &blend);
    else
        view_activate(v, f, choice, blend);
}

void view_offer_choice(view *v, const frame *f, vtg_id director, vtg_id choice) {
    if (v->loans.director != director && has_choice(&v->loans, f->store)) return;
    v->loans.director = director;
    v->loans.choice = choice;
}

loan *view_loan_of(view *v, vtg_id borrower) {
    for (int64_t i = 0; i < v->loans.count; i++)
        if (v->loans.stack[i].borrower == borrower) return &v->loans.stack[i];
    return NULL;
}

static bool is_newest(const loans *l, const loan *each) { return each == &l->stack[l->count - 1]; }

/* The next loan inherits what this one found. */
static void remove_loan(loans *l, loan *gone) {
    assert(gone >= l->stack && gone < l->stack + l->count);
    if (!is_newest(l, gone)) gone[1].found = gone->found;
    l->count--;
    memmove(gone, gone + 1, (size_t)(&l->stack[l->count] - gone) * sizeof *gone);
    l->stack[l->count] = (loan){0};
    if (l->count) return;
    l->choice_waits = false;
    l->insists = false;
}

vtg_result view_borrow(view *v, const frame *f, vtg_id borrower) {
    loans *l = &v->loans;
    loan *earlier = view_loan_of(v, borrower);
    if (earlier && is_newest(l, earlier)) return VTG_OK;
    if (earlier) remove_loan(l, earlier);
    if (l->count == MAX_LOANS)
        return FAIL(&f->store->heap, VTG_ERROR_LIMIT, "at most %d cutscenes can borrow a view at once",
                    MAX_LOANS);
    l->stack[l->count++] = (loan){borrower, v->camera};
    return VTG_OK;
}

void view_show_borrowed(view *v, const frame *f, vtg_id borrower, vtg_id id, layer blend) {
    loan *own = view_loan_of(v, borrower);
    if (own && is_newest(&v->loans, own)) {
        view_activate(v, f, id, blend);
        return;
    }
    if (own) own[1].found = id;
    discard(f, &blend);
}

void view_give_back(view *v, const frame *f, vtg_id borrower, vtg_id after, layer blend) {
    loans *l = &v->loans;
    loan *own = view_loan_of(v, borrower);
    if (!own) {
        discard(f, &blend);
        return;
    }
    if (after) {
        l->stack[0].found = after;
        l->insists = true;
    }

    bool shows = is_newest(l, own);
    bool director_decides = l->count == 1 && !l->insists && has_choice(l, f->store);
    vtg_id next = director_decides ? l->choice : own->found;
    remove_loan(l, own);
    if (next && !store_get_as(f->store, next, VTG_ROLE_PROVIDER)) next = v->camera;
    if (shows)
        view_activate(v, f, next, blend);
    else
        discard(f, &blend);
}

void view_drop_loan(view *v, const frame *f, vtg_id borrower) {
    loans *l = &v->loans;
    loan *own = view_loan_of(v, borrower);
    if (!own) return;
    bool others_wait = l->count > 1 || (l->choice_waits && has_choice(l, f->store));
    if (!others_wait) {
        own->found = v->camera;
        l->insists = true;
    }
    view_give_back(v, f, borrower, 0, NO_BLEND);
}

void view_review_loans(view *v, const frame *f) {
    for (int64_t i = v->loans.count; i-- > 0;) {
        vtg_id borrower = v->loans.stack[i].borrower;
        if (!store_get(f->store, borrower)) view_give_back(v, f, borrower, 0, NO_BLEND);
    }
}

#define SELF loan
static const field loan_fields[] = {STATE(borrower, OBJECT),
                                    STATE_WITH(found, OBJECT, .roles = VTG_ROLE_PROVIDER), END_FIELDS};
#undef SELF

#define SELF loans
const field vtg_loan_fields[] = {
    STATE(director, OBJECT),
    STATE_WITH(choice, OBJECT, .roles = VTG_ROLE_PROVIDER),
    STATE(choice_waits, BOOL),
    STATE(insists, BOOL),
    INTEGER(count, 0, 0, MAX_LOANS, NULL),
    STATE_WITH(stack, DATA, .members = loan_fields, ARRAY_OF(stack)),
    END_FIELDS,
};
