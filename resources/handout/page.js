// Plays a lesson in a browser. Every figure was worked out when the page was made.
"use strict";

const byId = id => document.getElementById(id);
const lesson = JSON.parse(byId("lesson").textContent);
const lastStep = lesson.steps.length - 1;
// By a question's number, `guesses` has the prediction and `stops` the place of each slider.
const progress = { step: 0, furthest: 0, student: "", guesses: {}, stops: {} };

// A browser may refuse its store to a local file. The lesson then works, but does not resume.
function withStore(use) {
    try {
        use(localStorage);
    } catch (refusal) {
        console.info(refusal);
    }
}

const remember = () => withStore(store => store.setItem(lesson.key, JSON.stringify(progress)));

function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
}

function tell(sentence, mood = "") {
    Object.assign(byId("outcome"), { textContent: sentence, className: mood });
}

function guess(step, answer) {
    progress.guesses[step.question] = answer;
    remember();
    tell("");
}

function choiceButtons(step, disabled) {
    const markChosen = () => buttons.forEach((button, index) =>
        button.setAttribute("aria-pressed", step.prediction.choices[index] === progress.guesses[step.question]));
    const buttons = step.prediction.choices.map(choice => element("button", {
        disabled,
        onclick() {
            guess(step, choice);
            markChosen();
        },
    }, choice));
    markChosen();
    return buttons;
}

function estimateField(step, disabled) {
    const { unit } = step.prediction;
    const given = progress.guesses[step.question];
    const field = element("input", {
        type: "number", min: 0, step: "any", disabled,
        value: given === undefined ? "" : parseFloat(given),
        oninput: () => guess(step, field.valueAsNumber >= 0 ? field.valueAsNumber + unit : undefined),
        onkeydown: event => event.key === "Enter" && move(1),
    });
    return element("label", {}, "Your estimate", field, unit);
}

function isRight({ choices, answer, least, most }, given) {
    return choices.length > 0 ? given === answer : parseFloat(given) >= least && parseFloat(given) <= most;
}

function showPrediction(step) {
    const { prediction } = step;
    const given = progress.guesses[step.question];
    if (prediction.beat === "asked") {
        const isFinal = lesson.isHomework && progress.furthest > progress.step;
        byId("exercise").append(...prediction.choices.length > 0 ? choiceButtons(step, isFinal) : [estimateField(step, isFinal)]);
        tell(isFinal ? "This answer is final, since you have gone on." : "");
    } else if (prediction.beat === "watched") {
        tell(given === undefined ? "" : `You said ${given}`);
    } else {
        const answer = `${prediction.wanders ? "In the long run it is" : "The answer is"} ${prediction.answer}`;
        if (given === undefined) {
            tell(answer);
        } else {
            const right = isRight(prediction, given);
            tell(`You said ${given} ${right ? "✓" : "✗"} · ${answer}`, right ? "good" : "poor");
        }
    }
}

function outcomeAt({ sliders, outcomes }, stops) {
    return outcomes[sliders.reduce((index, slider, at) => index * slider.stops.length + stops[at], 0)];
}

function showChallenge({ challenge, question }) {
    const stopsNow = () => progress.stops[question] ?? challenge.sliders.map(slider => slider.start);
    const setStops = stops => {
        progress.stops[question] = stops;
        remember();
        refresh();
    };
    const controls = challenge.sliders.map(({ label, stops }) => ({
        label,
        stops,
        shown: element("output", { ariaHidden: "true" }),
        range: element("input", {
            type: "range", max: stops.length - 1, ariaLabel: label,
            oninput: () => setStops(controls.map(({ range }) => range.valueAsNumber)),
        }),
    }));
    function refresh() {
        controls.forEach(({ stops, shown, range }, at) => {
            range.value = stopsNow()[at];
            shown.value = stops[range.value];
            range.setAttribute("aria-valuetext", shown.value);
        });
        const outcome = outcomeAt(challenge, stopsNow());
        tell(outcome.sentence, outcome.isSolved ? "good" : "");
    }
    byId("exercise").append(...controls.map(({ label, shown, range }) => element("div", { className: "slider" }, label, shown, range)));
    if (challenge.solution) {
        byId("exercise").append(element("button", { onclick: () => setStops(challenge.solution) }, "Solution"));
    }
    byId("exercise").append(element("small", {}, "The clip shows the flow before your changes."));
    refresh();
}

function showClip({ clip }) {
    const video = byId("clip");
    URL.revokeObjectURL(video.src);
    video.pause();
    byId("player").hidden = !clip;
    if (clip) {
        const bytes = Uint8Array.from(atob(clip), letter => letter.charCodeAt(0));
        video.autoplay = !matchMedia("(prefers-reduced-motion)").matches;
        video.src = URL.createObjectURL(new Blob([bytes], { type: "video/mp4" }));
    }
}

function connectPlayer() {
    const video = byId("clip");
    video.onplay = video.onpause = video.onemptied = () => {
        byId("play").textContent = video.ended ? "Play again" : video.paused ? "Play" : "Pause";
    };
    byId("play").onclick = video.onclick = () => video.paused ? video.play() : video.pause();
    // An iPhone has only the second.
    byId("enlarge").onclick = () => (video.requestFullscreen ?? video.webkitEnterFullscreen).call(video);
}

function answers() {
    return lesson.steps.flatMap(({ question, prediction, challenge }) => {
        if (prediction?.beat === "asked" && progress.guesses[question] !== undefined) {
            return { question, prediction: progress.guesses[question] };
        }
        return challenge && progress.stops[question] ? { question, sliders: outcomeAt(challenge, progress.stops[question]).sliders } : [];
    });
}

function saveAnswers(event) {
    event.preventDefault();
    progress.student = byId("student").value.trim();
    remember();
    const file = { kanbanflow_answers: lesson.answersFormat, lesson: lesson.title, student: progress.student, answers: answers() };
    const href = URL.createObjectURL(new Blob([JSON.stringify(file, null, 2)], { type: "application/json" }));
    element("a", { href, download: `${progress.student} - ${lesson.title}.json` }).click();
}

function countAnswers() {
    byId("answered").textContent = `You have answered ${answers().length} of ${lesson.steps[lastStep].question} questions.`;
}

function show() {
    const step = lesson.steps[progress.step];
    document.querySelector("main").className = step.clip ? "" : "slide";
    byId("position").textContent = `${progress.step + 1} of ${lastStep + 1}`;
    byId("title").textContent = step.title;
    // The program wrote these tags, and escaped the author's text between them.
    byId("text").innerHTML = step.html;
    byId("exercise").replaceChildren();
    tell("");
    if (step.prediction) {
        showPrediction(step);
    } else if (step.challenge) {
        showChallenge(step);
    }
    showClip(step);
    byId("back").disabled = progress.step === 0;
    byId("next").disabled = progress.step === lastStep;
    byId("hand-in").hidden = progress.step < lastStep || step.question === 0;
    countAnswers();
    scrollTo(0, 0);
    byId("title").focus({ preventScroll: true });
}

function move(steps) {
    const { prediction, question } = lesson.steps[progress.step];
    if (steps > 0 && lesson.isHomework && prediction?.beat === "asked" && progress.guesses[question] === undefined) {
        tell("Give your answer first. Once you go on, it is final.", "poor");
    } else if (lesson.steps[progress.step + steps]) {
        progress.step += steps;
        progress.furthest = Math.max(progress.furthest, progress.step);
        remember();
        show();
    }
}

withStore(store => Object.assign(progress, JSON.parse(store.getItem(lesson.key))));
byId("student").value = progress.student;
connectPlayer();
byId("back").onclick = () => move(-1);
byId("next").onclick = () => move(1);
byId("exercise").oninput = countAnswers;
byId("hand-in").onsubmit = saveAnswers;
addEventListener("keydown", event => {
    const steps = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (steps && !event.altKey && !event.metaKey && !event.target.matches("input")) {
        move(steps);
    }
});
show();
