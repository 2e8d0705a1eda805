BEGIN TRANSACTION;
CREATE TABLE "_sqlite_migrations" (
   "id" INTEGER PRIMARY KEY,
   "migration_set" TEXT,
   "name" TEXT,
   "applied_at" TEXT
);
INSERT INTO "_sqlite_migrations" VALUES(1,'people','create_people','2027-01-02 11:20:42.771640+00:00');
CREATE TABLE exchanges (
            id INTEGER PRIMARY KEY,
            chat_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE ON UPDATE CASCADE,
            kitchen_id INTEGER NOT NULL REFERENCES kitchens ON DELETE CASCADE,
            token TEXT NOT NULL,
            buttons TEXT NOT NULL,
            subject TEXT,
            change TEXT
        );
INSERT INTO "exchanges" VALUES(1,1,1,'PSBWxAo2d5TB','[[["Settings",["ShowSettings",{}]]]]',NULL,NULL);
INSERT INTO "exchanges" VALUES(2,1,1,'I9MvVUaKs5a9','[[["✓ As written",["ChangeSettings",{"units":"as written"}]],["Metric",["ChangeSettings",{"units":"metric"}]],["US",["ChangeSettings",{"units":"US"}]]],[["Any",["ChangeSettings",{"servings":0}]],["For 1",["ChangeSettings",{"servings":1}]],["✓ For 2",["ChangeSettings",{"servings":2}]],["For 4",["ChangeSettings",{"servings":4}]],["For 6",["ChangeSettings",{"servings":6}]]],[["3 dinners",["ChangeSettings",{"dinners_a_week":3}]],["✓ 5 dinners",["ChangeSettings",{"dinners_a_week":5}]],["7 dinners",["ChangeSettings",{"dinners_a_week":7}]]],[["Time zone",["AskZone",{}]],["Diet",["ShowDiet",{}]],["Staples",["EditStaples",{}]]],[["Undo",["Undo",{"token":"I9MvVUaKs5a9"}]]]]',NULL,'{"before":{"id":1,"staples":[],"zone":"Africa/Lagos"},"after":{"id":1,"staples":[],"zone":"Africa/Lagos","servings":2}}');
INSERT INTO "exchanges" VALUES(3,1,1,'pJoThhI7Bu44','[[["What can I cook?",["Cook",{}]]],[["Undo",["Undo",{"token":"pJoThhI7Bu44"}]]]]',NULL,'{"before":{"id":1,"staples":[],"zone":"Africa/Lagos","servings":2},"after":{"id":1,"pantry":{"egg":{"key":"egg","name":"eggs","food_id":"egg","amounts":[{"quantity":"6"}],"dates":{"bought":"2027-03-22"}},"chickpea":{"key":"chickpea","name":"chickpeas","food_id":"chickpea","amounts":[{"quantity":"2","unit":"tin","each":{"quantity":"400","unit":"g"}}],"dates":{"bought":"2027-03-22"}},"rice":{"key":"rice","name":"rice","food_id":"rice","dates":{"bought":"2027-03-22"}}},"staples":[],"zone":"Africa/Lagos","servings":2}}');
INSERT INTO "exchanges" VALUES(4,1,1,'r2LC4qVD2IUP','[[["What can I cook?",["Cook",{}]]],[["Undo",["Undo",{"token":"r2LC4qVD2IUP"}]]]]',NULL,'{"before":{"id":1,"staples":[],"zone":"Africa/Lagos","servings":2},"after":{"id":1,"pantry":{"?zorblax":{"key":"?zorblax","name":"zorblax","dates":{"bought":"2027-03-22"}},"milk":{"key":"milk","name":"milk","food_id":"milk","dates":{"bought":"2027-03-22","use_by":"2027-03-26"}}},"staples":[],"zone":"Africa/Lagos","servings":2}}');
INSERT INTO "exchanges" VALUES(5,1,1,'8HHkBYEUgXRS','[[["Undo",["Undo",{"token":"8HHkBYEUgXRS"}]]]]',NULL,'{"before":{"id":1,"staples":[],"zone":"Africa/Lagos","servings":2},"after":{"id":1,"staples":["plain_flour"],"zone":"Africa/Lagos","servings":2}}');
INSERT INTO "exchanges" VALUES(6,1,1,'4SeGilTXXqsq','[[["Change",["ShowDiet",{}]],["What can I cook?",["Cook",{}]]],[["Undo",["Undo",{"token":"4SeGilTXXqsq"}]]]]',NULL,'{"before":{"id":1,"staples":[],"zone":"Africa/Lagos","servings":2},"after":{"id":1,"staples":[],"diet":{"styles":["vegetarian"],"allergens":["peanut"],"avoided":["mushroom"]},"zone":"Africa/Lagos","servings":2}}');
INSERT INTO "exchanges" VALUES(7,1,1,'aBkh3ONuMQn5','[[["Show the list",["ShowList",{}]]],[["Undo",["Undo",{"token":"aBkh3ONuMQn5"}]]]]',NULL,'{"before":{"id":1,"staples":[],"zone":"Africa/Lagos","servings":2},"after":{"id":1,"shopping":{"lemon":{"key":"lemon","name":"lemons","food_id":"lemon"}},"staples":[],"zone":"Africa/Lagos","servings":2}}');
INSERT INTO "exchanges" VALUES(8,1,1,'CbNPdnGGpXvL','[[["For 1",["OpenRecipe",{"recipe_id":"19a4f5585229b0d9","servings":1,"in_place":true}]],["For 4",["OpenRecipe",{"recipe_id":"19a4f5585229b0d9","servings":4,"in_place":true}]],["For 6",["OpenRecipe",{"recipe_id":"19a4f5585229b0d9","servings":6,"in_place":true}]],["For 8",["OpenRecipe",{"recipe_id":"19a4f5585229b0d9","servings":8,"in_place":true}]]],[["Cooked it",["MarkCooked",{"recipe_id":"19a4f5585229b0d9","servings":2}]]],[["Add missing to my list",["AddToList",{"recipe_ids":["19a4f5585229b0d9"],"servings":2}]]],[["Favourite",["MarkRecipe",{"mark":"favourite","recipe_id":"19a4f5585229b0d9"}]],["Never suggest this",["MarkRecipe",{"mark":"never","recipe_id":"19a4f5585229b0d9"}]],["Note",["WriteNote",{"recipe_id":"19a4f5585229b0d9"}]]],[["Easier",["ShowRelated",{"direction":-1,"recipe_id":"19a4f5585229b0d9"}]],["Harder",["ShowRelated",{"direction":1,"recipe_id":"19a4f5585229b0d9"}]],["Carbon",["ShowCarbon",{"recipe_id":"19a4f5585229b0d9"}]]]]','["OpenRecipe",{"recipe_id":"19a4f5585229b0d9"}]',NULL);
INSERT INTO "exchanges" VALUES(9,1,1,'r5DBLMz7L4gs','[[["Undo",["Undo",{"token":"r5DBLMz7L4gs"}]]]]',NULL,'{"before":{"id":1,"staples":[],"zone":"Africa/Lagos","servings":2},"after":{"id":1,"staples":[],"favourites":["19a4f5585229b0d9"],"zone":"Africa/Lagos","servings":2}}');
INSERT INTO "exchanges" VALUES(10,1,1,'9NKc2H9qqqSH','[[["Open the recipe",["OpenRecipe",{"recipe_id":"19a4f5585229b0d9"}]]],[["Undo",["Undo",{"token":"9NKc2H9qqqSH"}]]]]',NULL,'{"before":{"id":1,"staples":[],"zone":"Africa/Lagos","servings":2},"after":{"id":1,"staples":[],"notes":{"19a4f5585229b0d9":"less butter"},"zone":"Africa/Lagos","servings":2}}');
INSERT INTO "exchanges" VALUES(11,1,1,'tjHHYRZnDcoL','[[["For 1",["OpenRecipe",{"recipe_id":"d6f60c7176ae3ccc","servings":1,"in_place":true}]],["For 4",["OpenRecipe",{"recipe_id":"d6f60c7176ae3ccc","servings":4,"in_place":true}]],["For 6",["OpenRecipe",{"recipe_id":"d6f60c7176ae3ccc","servings":6,"in_place":true}]],["For 8",["OpenRecipe",{"recipe_id":"d6f60c7176ae3ccc","servings":8,"in_place":true}]]],[],[["Add missing to my list",["AddToList",{"recipe_ids":["d6f60c7176ae3ccc"],"servings":2}]]],[["Favourite",["MarkRecipe",{"mark":"favourite","recipe_id":"d6f60c7176ae3ccc"}]],["Never suggest this",["MarkRecipe",{"mark":"never","recipe_id":"d6f60c7176ae3ccc"}]],["Note",["WriteNote",{"recipe_id":"d6f60c7176ae3ccc"}]]],[["Easier",["ShowRelated",{"direction":-1,"recipe_id":"d6f60c7176ae3ccc"}]],["Harder",["ShowRelated",{"direction":1,"recipe_id":"d6f60c7176ae3ccc"}]],["Carbon",["ShowCarbon",{"recipe_id":"d6f60c7176ae3ccc"}]],["Something else",["Cook",{}]],["Other versions",["FindRecipe",{"query":"jollof rice","as_list":true}]]]]','["OpenRecipe",{"recipe_id":"d6f60c7176ae3ccc"}]',NULL);
INSERT INTO "exchanges" VALUES(12,1,1,'hYv6c0OxeP43','[[["Used up the rice",["RemoveFoods",{"text":"rice"}]]],[["Too easy",["RateEffort",{"recipe_id":"d6f60c7176ae3ccc","feeling":"too easy"}]],["Right",["RateEffort",{"recipe_id":"d6f60c7176ae3ccc","feeling":"right"}]],["Too hard",["RateEffort",{"recipe_id":"d6f60c7176ae3ccc","feeling":"too hard"}]]],[["Send me a weekly plan",["Subscribe",{}]]],[["Undo",["Undo",{"token":"hYv6c0OxeP43"}]]]]',NULL,'{"before":{"id":1,"staples":[],"zone":"Africa/Lagos","servings":2},"after":{"id":1,"staples":[],"history":[{"day":"2027-03-22","recipe_id":"d6f60c7176ae3ccc","title":"Jollof rice"}],"zone":"Africa/Lagos","servings":2}}');
INSERT INTO "exchanges" VALUES(13,1,1,'iDfZ3sW6Zlqt','[[["1",["OpenRecipe",{"recipe_id":"25972e1e3065cc5a"}]],["2",["OpenRecipe",{"recipe_id":"d526316a29a8c2d2"}]],["3",["OpenRecipe",{"recipe_id":"1bceeb37e01fd0a5"}]]],[["Swap Tue",["SwapDinner",{"number":1,"recipe_id":"25972e1e3065cc5a"}]],["Swap Wed",["SwapDinner",{"number":2,"recipe_id":"d526316a29a8c2d2"}]],["Swap Thu",["SwapDinner",{"number":3,"recipe_id":"1bceeb37e01fd0a5"}]]],[["Add to my list",["AddToList",{"items":[{"key":"potato","name":"potatoes","food_id":"potato","amounts":[{"quantity":"400","unit":"g"}]},{"key":"sweetcorn","name":"sweetcorn","food_id":"sweetcorn","amounts":[{"quantity":"300","unit":"g"}]},{"key":"egg","name":"eggs","food_id":"egg","amounts":[{"quantity":"3"}]}]}]]],[["Undo",["Undo",{"token":"iDfZ3sW6Zlqt"}]]]]','["ShowPlan",{}]','{"before":{"id":1,"staples":[],"zone":"Africa/Lagos","servings":2},"after":{"id":1,"staples":[],"plan":{"first_day":"2027-03-23","recipe_ids":["25972e1e3065cc5a","d526316a29a8c2d2","1bceeb37e01fd0a5"]},"zone":"Africa/Lagos","servings":2}}');
INSERT INTO "exchanges" VALUES(14,1,1,'g77wfj0gmVEP','[[["Change",["ShowWeekly",{"choosing":true}]],["Pause",["PauseWeekly",{}]],["Stop",["StopWeekly",{}]]]]',NULL,NULL);
INSERT INTO "exchanges" VALUES(15,1,1,'44U3q8o84bD8','[[["Open it",["OpenRecipe",{"recipe_id":"324a44b04dcb7c4a"}]],["Correct",["CorrectOwnRecipe",{"recipe_id":"324a44b04dcb7c4a"}]]]]','["OpenRecipe",{"recipe_id":"324a44b04dcb7c4a"}]',NULL);
INSERT INTO "exchanges" VALUES(16,1,1,'oTzK2Igk7Qca','[[["What can I cook?",["Cook",{}]]],[["Undo",["Undo",{"token":"oTzK2Igk7Qca"}]]]]',NULL,'{"before":{"id":1,"staples":[],"plan":{"first_day":"2027-03-23","recipe_ids":["25972e1e3065cc5a","d526316a29a8c2d2","1bceeb37e01fd0a5"]},"zone":"Africa/Lagos","servings":2},"after":{"id":1,"pantry":{"carrot":{"key":"carrot","name":"carrots","food_id":"carrot","dates":{"bought":"2027-03-22"}}},"staples":[],"plan":{"first_day":"2027-03-23","recipe_ids":["25972e1e3065cc5a","d526316a29a8c2d2","1bceeb37e01fd0a5"]},"zone":"Africa/Lagos","servings":2}}');
INSERT INTO "exchanges" VALUES(17,2,2,'2j8Ra-YEowof','[[["What can I cook?",["Cook",{}]]],[["Undo",["Undo",{"token":"2j8Ra-YEowof"}]]]]',NULL,'{"before":{"id":2,"staples":[]},"after":{"id":2,"pantry":{"lentil":{"key":"lentil","name":"lentils","food_id":"lentil","amounts":[{"quantity":"500","unit":"g"}],"dates":{"bought":"2027-03-22"}}},"staples":[]}}');
CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE inbox (
            id INTEGER PRIMARY KEY,
            update_id INTEGER UNIQUE,
            chat_id INTEGER,
            message TEXT,
            attempts INTEGER NOT NULL DEFAULT 0,
            received_at REAL NOT NULL
        );
CREATE TABLE invitations (
            code_hash TEXT PRIMARY KEY,
            role TEXT,
            expires_at REAL NOT NULL,
            kitchen_id INTEGER REFERENCES kitchens ON DELETE CASCADE,
            opened_by INTEGER REFERENCES people ON DELETE CASCADE
        );
CREATE TABLE kitchens (id INTEGER PRIMARY KEY AUTOINCREMENT, state TEXT NOT NULL);
INSERT INTO "kitchens" VALUES(1,'{"id":1,"pantry":{"egg":{"key":"egg","name":"eggs","food_id":"egg","amounts":[{"quantity":"6"}],"dates":{"bought":"2027-03-22"}},"chickpea":{"key":"chickpea","name":"chickpeas","food_id":"chickpea","amounts":[{"quantity":"2","unit":"tin","each":{"quantity":"400","unit":"g"}}],"dates":{"bought":"2027-03-22"}},"rice":{"key":"rice","name":"rice","food_id":"rice","dates":{"bought":"2027-03-22"}},"?zorblax":{"key":"?zorblax","name":"zorblax","dates":{"bought":"2027-03-22"}},"milk":{"key":"milk","name":"milk","food_id":"milk","dates":{"bought":"2027-03-22","use_by":"2027-03-26"}},"carrot":{"key":"carrot","name":"carrots","food_id":"carrot","dates":{"bought":"2027-03-22"}}},"shopping":{"lemon":{"key":"lemon","name":"lemons","food_id":"lemon"}},"staples":["oil","plain_flour","black_pepper","salt","water"],"diet":{"styles":["vegetarian"],"allergens":["peanut"],"avoided":["mushroom"]},"favourites":["19a4f5585229b0d9"],"notes":{"19a4f5585229b0d9":"less butter"},"history":[{"day":"2027-03-22","recipe_id":"d6f60c7176ae3ccc","title":"Jollof rice"}],"plan":{"first_day":"2027-03-23","recipe_ids":["25972e1e3065cc5a","d526316a29a8c2d2","1bceeb37e01fd0a5"]},"zone":"Africa/Lagos","servings":2}');
INSERT INTO "kitchens" VALUES(2,'{"id":2,"pantry":{"lentil":{"key":"lentil","name":"lentils","food_id":"lentil","amounts":[{"quantity":"500","unit":"g"}],"dates":{"bought":"2027-03-22"}}}}');
CREATE TABLE outbox (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            chat_id INTEGER NOT NULL,
            call TEXT NOT NULL
        );
CREATE TABLE own_recipes (
            number INTEGER PRIMARY KEY AUTOINCREMENT,
            kitchen_id INTEGER NOT NULL REFERENCES kitchens ON DELETE CASCADE,
            id TEXT NOT NULL,
            person_id INTEGER REFERENCES people ON DELETE SET NULL ON UPDATE CASCADE,
            body BLOB NOT NULL,
            profile BLOB NOT NULL,
            derivation TEXT NOT NULL,
            UNIQUE (kitchen_id, id)
        );
INSERT INTO "own_recipes" VALUES(1,1,'324a44b04dcb7c4a',1,X'7B226964223A2233323461343462303464636237633461222C227469746C65223A224772616E2773206F61742063616B6573222C22696E6772656469656E7473223A5B223230302067206F617473222C223530206720627574746572225D2C227374657073223A5B224D69782C20726F6C6C20616E642062616B6520666F72203230206D696E757465732E225D2C22736F75726365223A22796F7572206F776E2072656369706573227D',X'5B2233323461343462303464636237633461222C224772616E2773206F61742063616B6573222C5B5D2C66616C73652C2264657373657274222C22222C2265617379222C302E303030383935323831393033383432383431312C302C312C312C3138302C302C302E32313336363636363636363636363636372C302E302C66616C73652C747275652C313035362C313035362C747275652C5B5B5B226F6174225D2C226D61696E222C3230302E305D2C5B5B22627574746572225D2C22737570706F7274696E67222C35302E305D5D2C5B22627574746572222C226F6174225D5D','f2771c1e5a57b3ac');
CREATE TABLE people (
            id INTEGER PRIMARY KEY,
            name TEXT NOT NULL,
            role TEXT NOT NULL,
            kitchen_id INTEGER NOT NULL REFERENCES kitchens,
            own_kitchen_id INTEGER NOT NULL REFERENCES kitchens
        );
INSERT INTO "people" VALUES(1,'Cook 1','owner',1,1);
INSERT INTO "people" VALUES(2,'Cook 2','member',2,2);
CREATE TABLE subscriptions (
            person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE ON UPDATE CASCADE,
            kind TEXT NOT NULL,
            zone TEXT NOT NULL,
            weekday INTEGER,
            minute_of_day INTEGER NOT NULL,
            due_at REAL,
            last_period TEXT NOT NULL,
            thread_id INTEGER,
            PRIMARY KEY (person_id, kind)
        );
INSERT INTO "subscriptions" VALUES(1,'weekly','Africa/Lagos',6,1080,1806253200.0,'',NULL);
CREATE UNIQUE INDEX "idx__sqlite_migrations_migration_set_name"
    ON "_sqlite_migrations" ("migration_set", "name");
CREATE INDEX people_by_kitchen ON people (kitchen_id);
CREATE INDEX subscriptions_by_time ON subscriptions (due_at);
CREATE INDEX exchanges_by_chat ON exchanges (chat_id, id);
CREATE INDEX inbox_pending ON inbox (id) WHERE message IS NOT NULL;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('kitchens',2);
INSERT INTO "sqlite_sequence" VALUES('own_recipes',1);
COMMIT;
